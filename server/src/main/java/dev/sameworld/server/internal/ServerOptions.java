package dev.sameworld.server.internal;

import dev.sameworld.Authenticator;
import dev.sameworld.Game;
import dev.sameworld.Limits;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.server.internal.admin.AdminOptions;
import dev.sameworld.server.internal.net.Entrance;
import dev.sameworld.server.internal.page.Pages;
import dev.sameworld.server.internal.store.Location;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a builder has gathered. */
public record ServerOptions(
        List<Game> games,
        String host,
        int port,
        Limits limits,
        Entrance entrance,
        int roomThreads,
        Duration tickTimeout,
        AdminOptions admin,
        Path dataFolder,
        Pages pages,
        Location saves,
        @Nullable RecordingFolder recordings,
        @Nullable Authenticator authenticator) {
    boolean savesAny() {
        return games.stream().anyMatch(game -> GameDefinition.of(game).savesAny());
    }
}
