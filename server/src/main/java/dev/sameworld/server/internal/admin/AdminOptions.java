package dev.sameworld.server.internal.admin;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where the admin port listens, if it does.
 *
 * @param port null for the usual one, or any if that is taken
 * @param tokenFile null for the one in the data folder
 */
public record AdminOptions(
        boolean enabled,
        String host,
        @Nullable Integer port,
        @Nullable Path tokenFile) {
    public static final int USUAL_PORT = 7472;
    public static final AdminOptions OFF = new AdminOptions(false, "127.0.0.1", null, null);
}
