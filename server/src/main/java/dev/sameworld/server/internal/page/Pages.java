package dev.sameworld.server.internal.page;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Which files are served under which URL prefix. It never changes. */
public final class Pages {
    private static final String CLIENT_PREFIX = "/sameworld/";
    private static final String INDEX = "index.html";

    /** Not hidden, not a parent, and with nothing that any system takes for a separator or a drive. */
    private static final Pattern PLAIN_NAME = Pattern.compile("(?!\\.)[^\\\\:\\p{Cntrl}]+");

    /** Each prefix starts and ends with a slash. */
    private final Map<String, Source> sources;

    private Pages(Map<String, Source> sources) {
        this.sources = sources;
    }

    /** Only the JavaScript client. */
    public static Pages builtIn() {
        ClassLoader loader = Pages.class.getClassLoader();
        return new Pages(Map.of(CLIENT_PREFIX, new Resources(name -> loader.getResource("dev/sameworld/web/" + name))));
    }

    /** Only the inspector. */
    public static Pages inspector() {
        ClassLoader loader = Pages.class.getClassLoader();
        return new Pages(Map.of("/", new Resources(name -> loader.getResource("dev/sameworld/inspector/" + name))));
    }

    /** Only this folder. */
    public static Pages only(Path folder) {
        return new Pages(Map.of()).withFiles("/", folder);
    }

    /** A page from elsewhere may import the client, and read nothing else. */
    public static boolean isForAnyOrigin(String path) {
        return path.startsWith(CLIENT_PREFIX);
    }

    public Pages withFiles(String urlPrefix, Path folder) {
        if (!Files.isDirectory(folder)) {
            throw new IllegalArgumentException(
                    folder.toAbsolutePath() + " is not a folder; give the one that holds the pages");
        }
        return with(urlPrefix, new Folder(folder.toAbsolutePath()));
    }

    public Pages withResources(String urlPrefix, Class<?> anchor, String folder) {
        String base = folder.isEmpty() || folder.endsWith("/") ? folder : folder + "/";
        // A jar need not have entries for its folders.
        if (anchor.getResource(base) == null && anchor.getResource(base + INDEX) == null) {
            throw new IllegalArgumentException(anchor.getName() + " has no resource folder '" + folder
                    + "'; name it from that class's package or start it with a slash,"
                    + " and in a module open its package to dev.sameworld.server");
        }
        return with(urlPrefix, new Resources(name -> anchor.getResource(base + name)));
    }

    public Pages withoutRoot() {
        Map<String, Source> rest = new HashMap<>(sources);
        rest.remove("/");
        return new Pages(rest);
    }

    private Pages with(String urlPrefix, Source source) {
        String prefix = urlPrefix.endsWith("/") ? urlPrefix : urlPrefix + "/";
        if (!urlPrefix.startsWith("/") || !isPlain(prefix.substring(1) + INDEX)) {
            throw new IllegalArgumentException("'" + urlPrefix + "' is not a URL prefix, such as / or /plaza");
        }
        if (sources.containsKey(prefix) || prefix.startsWith(CLIENT_PREFIX) || prefix.equals("/health/")) {
            throw new IllegalArgumentException("the URL prefix " + urlPrefix + " is taken; choose another");
        }
        Map<String, Source> more = new HashMap<>(sources);
        more.put(prefix, source);
        return new Pages(more);
    }

    /** The folders on disk that are served. */
    public List<Path> folders() {
        return sources.values().stream()
                .flatMap(source -> source.onDisk().stream())
                .toList();
    }

    /** Blocks. Takes a URL's decoded path, and returns null if there is no such page. The longest prefix decides. */
    public @Nullable Page open(String path) {
        Map.Entry<String, Source> mount = sources.entrySet().stream()
                .filter(entry -> path.startsWith(entry.getKey()))
                .max(Comparator.comparingInt(entry -> entry.getKey().length()))
                .orElse(null);
        if (mount == null) {
            return null;
        }
        String name = path.substring(mount.getKey().length()) + (path.endsWith("/") ? INDEX : "");
        try {
            return isPlain(name) ? mount.getValue().open(name) : null;
        } catch (IOException | IllegalArgumentException unreadable) {
            // A stranger is not told whether the file is missing or forbidden.
            return null;
        }
    }

    /** Blocks. */
    public boolean exists(String path) {
        try (Page page = open(path)) {
            return page != null;
        }
    }

    private static boolean isPlain(String name) {
        return Arrays.stream(name.split("/", -1)).allMatch(PLAIN_NAME.asMatchPredicate());
    }
}
