package dev.sameworld.server;

import dev.sameworld.Game;
import dev.sameworld.GameBuilder;
import dev.sameworld.server.internal.schema.SchemaReader;
import java.io.IOException;
import java.io.InputStream;

/** The JSON file that declares a game whose rules all run in its clients. docs/serving.md has the format. */
public final class SchemaFile {
    private SchemaFile() {}

    /**
     * Returns a game to serve. Its types have no classes, so clients need a game of their own. If its host is reserved, say for
     * whom with {@link GameBuilder#hostedBy}.
     *
     * @throws IllegalArgumentException with one line that names the place of a mistake
     */
    public static Game read(InputStream json) throws IOException {
        return SchemaReader.read(json);
    }
}
