package dev.sameworld.server.internal.config;

import dev.sameworld.server.internal.store.WholeFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Keeps saves and secrets out of the folder of pages, as {@code --pages .} would otherwise give them to anyone. */
public final class PublicFolder {
    private PublicFolder() {}

    public static Path checked(Path pages, List<Path> privateFiles) {
        try {
            for (Path file : privateFiles) {
                if (real(file.toAbsolutePath()).startsWith(pages.toRealPath())) {
                    throw new IllegalArgumentException("anyone could download " + file
                            + ", as it is among the pages; move it, or give the pages a folder of their own");
                }
            }
            return pages;
        } catch (IOException e) {
            throw new IllegalArgumentException(
                    "cannot read " + pages + ": " + WholeFile.describe(e) + "; check the path", e);
        }
    }

    /** The saves may not have been made yet, and a secret may have come through a pipe. */
    private static Path real(Path file) {
        try {
            return file.toRealPath();
        } catch (IOException absent) {
            Path parent = file.getParent();
            return parent == null
                    ? file
                    : real(parent).resolve(file.getFileName()).normalize();
        }
    }
}
