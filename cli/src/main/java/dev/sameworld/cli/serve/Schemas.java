package dev.sameworld.cli.serve;

import dev.sameworld.Game;
import dev.sameworld.server.SchemaFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;

/** The schema files that ship in this program. */
public final class Schemas {
    private Schemas() {}

    /** The name is as for {@link Class#getResource}. */
    public static Game resource(Class<?> anchor, String name) {
        try (InputStream json = Objects.requireNonNull(anchor.getResourceAsStream(name), name)) {
            return SchemaFile.read(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
