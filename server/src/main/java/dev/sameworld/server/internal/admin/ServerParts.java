package dev.sameworld.server.internal.admin;

import dev.sameworld.Game;
import dev.sameworld.internal.room.Directory;
import dev.sameworld.server.internal.RecordingFolder;
import dev.sameworld.server.internal.Threads;
import dev.sameworld.server.internal.Timings;
import dev.sameworld.server.internal.Watchdog;
import dev.sameworld.server.internal.cluster.Node;
import dev.sameworld.server.internal.page.Pages;
import dev.sameworld.server.internal.store.Location;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the admin port works on. */
public record ServerParts(
        List<Game> games,
        Directory directory,
        Watchdog watchdog,
        Timings timings,
        Bans bans,
        Location saves,
        Path dataFolder,
        Path backups,
        RecordingFolder recordings,
        Pages pages,
        Threads threads,
        @Nullable Node node) {}
