package dev.sameworld.server.internal.store;

import java.nio.file.Path;
import java.util.Optional;

/** Where saves are kept. Its {@code toString} is fit to show: it holds no password. */
public sealed interface Location permits SqliteFile, PostgresUrl {
    static Location ofFolder(Path folder) {
        return ofFile(folder.resolve("saves.db"));
    }

    static Location ofFile(Path file) {
        return new SqliteFile(file.toAbsolutePath());
    }

    /** Throws an {@link IllegalArgumentException} that does not repeat the URL. */
    static Location ofUrl(String jdbcUrl) {
        String sqlite = "jdbc:sqlite:";
        if (!jdbcUrl.startsWith(sqlite)) {
            return PostgresUrl.parse(jdbcUrl);
        }
        String file = jdbcUrl.substring(sqlite.length());
        if (file.isBlank() || file.startsWith(":") || file.startsWith("file:") || file.contains("?")) {
            throw new IllegalArgumentException("a SQLite URL names a file and nothing more; use jdbc:sqlite:PATH");
        }
        return ofFile(Path.of(file));
    }

    /** Empty for a database that is a server of its own. */
    default Optional<Path> localFile() {
        return this instanceof SqliteFile sqlite ? Optional.of(sqlite.file()) : Optional.empty();
    }

    /** Throws an {@link UncheckedIOException} whose message is one line, with the cause and the cure. */
    SqlStore open(Access access);
}
