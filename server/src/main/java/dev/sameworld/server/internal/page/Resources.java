package dev.sameworld.server.internal.page;

import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLConnection;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Files that were built into a program. */
record Resources(Function<String, @Nullable URL> finder) implements Source {
    @Override
    public @Nullable Page open(String name) throws IOException {
        // Pages may share a package with the server's secret rules.
        URL url = name.toLowerCase(Locale.ROOT).endsWith(".class") ? null : finder.apply(name);
        if (url == null) {
            return null;
        }
        if (url.getProtocol().equals("file")) {
            return new Folder(rootOf(url, name)).open(name);
        }
        URLConnection found = url.openConnection();
        if (found instanceof JarURLConnection jar && jar.getJarEntry().isDirectory()) {
            return null;
        }
        long length = found.getContentLengthLong();
        return length < 0 ? null : new Page(name, length, found.getInputStream());
    }

    /** With {@code -cp .}, the root of the resources is the working folder. */
    @Override
    public Optional<Path> onDisk() {
        return Optional.ofNullable(finder.apply(""))
                .filter(url -> url.getProtocol().equals("file"))
                .map(url -> Path.of(URI.create(url.toString())));
    }

    private static Path rootOf(URL file, String name) throws IOException {
        try {
            return Path.of(file.toURI())
                    .resolve("../".repeat(Path.of(name).getNameCount()))
                    .normalize();
        } catch (URISyntaxException e) {
            throw new IOException(e);
        }
    }
}
