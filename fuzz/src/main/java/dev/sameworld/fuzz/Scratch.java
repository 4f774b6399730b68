package dev.sameworld.fuzz;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** For the parsers that take only a path. */
public final class Scratch {
    private Scratch() {}

    public static Path file(String extension) {
        try {
            Path file = Files.createTempFile("sameworld-fuzz", "." + extension);
            file.toFile().deleteOnExit();
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
