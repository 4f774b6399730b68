package dev.sameworld.bench.measure;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A new folder that goes, with all that it holds, when it is closed. */
public record Scratch(Path folder) implements AutoCloseable {
    public static final Path TEMPORARY = Path.of(System.getProperty("java.io.tmpdir"));

    public static Scratch in(Path parent) throws IOException {
        return new Scratch(Files.createTempDirectory(parent.toAbsolutePath(), "sameworld-bench"));
    }

    @Override
    public void close() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
