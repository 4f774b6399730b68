package dev.sameworld.server.internal;

import dev.sameworld.Authenticator;
import dev.sameworld.Game;
import dev.sameworld.Limits;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.server.internal.admin.AdminFiles;
import dev.sameworld.server.internal.admin.AdminOptions;
import dev.sameworld.server.internal.cluster.ClusterOptions;
import dev.sameworld.server.internal.config.PublicFolder;
import dev.sameworld.server.internal.net.Entrance;
import dev.sameworld.server.internal.page.Pages;
import dev.sameworld.server.internal.store.Location;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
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
        List<Path> secretFiles,
        Location saves,
        @Nullable RecordingFolder recordings,
        @Nullable Authenticator authenticator,
        @Nullable ClusterOptions cluster) {
    boolean savesAny() {
        return games.stream().anyMatch(game -> GameDefinition.of(game).savesAny());
    }

    Path backups() {
        return dataFolder.resolve("backups");
    }

    RecordingFolder operatorsRecordings() {
        return recordings == null ? new RecordingFolder(dataFolder.resolve("recordings"), room -> false) : recordings;
    }

    /** Only now is every option known, whatever order they came in. */
    void requireNothingPrivateIsServed() {
        List<Path> files = new ArrayList<>(secretFiles);
        saves.localFile()
                .filter(store -> savesAny() || admin.enabled() || Files.exists(store))
                .ifPresent(files::add);
        if (recordings != null || admin.enabled()) {
            files.add(operatorsRecordings().folder());
        }
        if (admin.enabled()) {
            files.add(backups());
            files.add(Objects.requireNonNullElse(admin.tokenFile(), new AdminFiles(dataFolder).token()));
        }
        try {
            pages.folders().forEach(folder -> PublicFolder.checked(folder, files));
        } catch (IllegalArgumentException served) {
            throw new UncheckedIOException(served.getMessage(), new IOException(served));
        }
    }
}
