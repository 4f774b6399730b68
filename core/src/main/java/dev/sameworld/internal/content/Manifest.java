package dev.sameworld.internal.content;

import dev.sameworld.internal.wire.Digests;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What one version of a package holds. Making one checks it, and throws an {@link IllegalArgumentException} that is fit to show. */
public record Manifest(String name, String version, List<Entry> files) {
    public static final String FILE_NAME = "manifest.json";
    public static final int FORMAT = 1;
    public static final int MAX_BYTES = 16 << 20;
    private static final int MAX_FILES = 65_536;

    /** Small enough that no sum of sizes overflows. */
    private static final long MAX_FILE_BYTES = 1L << 40;

    private static final Set<String> MEMBERS = Set.of("format", "name", "version", "files", "path", "size", "sha256");

    /** A file takes four. With one to spare, a manifest with a few files too many is told so. */
    private static final int VALUES_FOR_A_FILE = 5;

    public record Entry(String path, long size, String sha256) {
        /** From the repository's root. A file is kept under its hash, so its name never has to survive a URL. */
        public String address() {
            return "files/" + sha256;
        }
    }

    public Manifest {
        Names.checkPackage(name, version);
        if (files.size() > MAX_FILES) {
            throw new IllegalArgumentException("it has " + files.size() + " files, and the most is " + MAX_FILES);
        }
        files = List.copyOf(
                files.stream().sorted(Comparator.comparing(Entry::path)).collect(Collectors.toList()));
        Names.checkPaths(files.stream().map(Entry::path).collect(Collectors.toList()));
        if (files.stream()
                .collect(Collectors.toMap(Entry::sha256, Entry::size, (a, b) -> a.equals(b) ? a : -1L))
                .containsValue(-1L)) {
            throw new IllegalArgumentException("it gives two sizes for one SHA-256");
        }
    }

    /** From the repository's root. */
    public static String address(String name, String version) {
        Names.checkPackage(name, version);
        return "packages/" + name + "/" + version + "/" + FILE_NAME;
    }

    public static String hashOf(byte[] bytes) {
        return Digests.hex(Digests.sha256().digest(bytes));
    }

    /** Reads what should be this package's manifest. Members that it does not know are for later clients. */
    public static Manifest parse(byte[] json, String name, String version) {
        Object root = Json.parse(json, MEMBERS, VALUES_FOR_A_FILE * MAX_FILES);
        long format = count(root, "format");
        if (format != FORMAT) {
            throw new IllegalArgumentException(
                    "it has format " + format + ", and this version of Sameworld reads format " + FORMAT);
        }
        List<?> listed = member(root, "files", List.class, "a list");
        Manifest manifest = new Manifest(
                text(root, "name"),
                text(root, "version"),
                listed.stream()
                        .map(file -> new Entry(
                                text(file, "path"), count(file, "size"), Names.checkSha256(text(file, "sha256"))))
                        .collect(Collectors.toList()));
        if (!manifest.name.equals(name) || !manifest.version.equals(version)) {
            throw new IllegalArgumentException("it is of " + manifest.name + " " + manifest.version);
        }
        return manifest;
    }

    private static String text(Object object, String name) {
        return member(object, name, String.class, "a string");
    }

    private static long count(Object object, String name) {
        double number = member(object, name, Double.class, "a number");
        if (number < 0 || number > MAX_FILE_BYTES || number != Math.rint(number)) {
            throw new IllegalArgumentException("\"" + name + "\" must be a whole number from 0 to 2^40, not " + number);
        }
        return (long) number;
    }

    private static <T> T member(Object object, String name, Class<T> type, String sort) {
        if (object instanceof Map<?, ?> members && type.isInstance(members.get(name))) {
            return type.cast(members.get(name));
        }
        throw new IllegalArgumentException("\"" + name + "\" is missing, or is not " + sort);
    }

    /** The same files always give the same bytes, and so the same hash. */
    public byte[] encode() {
        String listed = files.stream()
                .map(file -> "    {\"path\": " + Json.quote(file.path) + ", \"size\": " + file.size + ", \"sha256\": \""
                        + file.sha256 + "\"}")
                .collect(Collectors.joining(",\n"));
        byte[] json = ("{\n  \"format\": " + FORMAT + ",\n  \"name\": \"" + name + "\",\n  \"version\": \"" + version
                        + "\",\n  \"files\": [\n" + listed + "\n  ]\n}\n")
                .getBytes(StandardCharsets.UTF_8);
        if (json.length > MAX_BYTES) {
            throw new IllegalArgumentException("its manifest would be over " + MAX_BYTES + " bytes long");
        }
        return json;
    }

    public long totalBytes() {
        return files.stream().mapToLong(Entry::size).sum();
    }

    public Map<String, Long> sizes() {
        Map<String, Long> sizes = new TreeMap<>();
        files.forEach(file -> sizes.put(file.path, file.size));
        return Collections.unmodifiableMap(sizes);
    }
}
