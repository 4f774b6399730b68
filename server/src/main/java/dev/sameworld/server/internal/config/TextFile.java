package dev.sameworld.server.internal.config;

import dev.sameworld.internal.content.SavedText;
import dev.sameworld.server.internal.store.WholeFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A small file that an operator wrote: settings, a secret or a certificate. */
public final class TextFile {
    private static final int MAX_BYTES = 256 << 10;

    private TextFile() {}

    /** Lines end in a line feed alone. An {@link IllegalArgumentException} names the file, and quotes none of it. */
    public static String read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new IllegalArgumentException("it is over " + (MAX_BYTES >> 10) + " KiB; check the path");
            }
            return SavedText.decode(bytes).replaceAll("\r+\n?", "\n");
        } catch (IOException e) {
            throw new IllegalArgumentException(
                    "cannot read " + file + ": " + WholeFile.describe(e) + "; check the path", e);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(file + ": " + e.getMessage(), e);
        }
    }
}
