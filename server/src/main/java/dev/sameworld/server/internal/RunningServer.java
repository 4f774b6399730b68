package dev.sameworld.server.internal;

import dev.sameworld.Game;
import dev.sameworld.RoomHandle;
import dev.sameworld.client.Joining;
import dev.sameworld.client.internal.InProcess;
import dev.sameworld.client.internal.RoutedJoin;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.room.Directory;
import dev.sameworld.internal.room.Room;
import dev.sameworld.internal.room.RoomAddress;
import dev.sameworld.server.Server;
import dev.sameworld.server.internal.net.GameService;
import dev.sameworld.server.internal.net.Network;
import dev.sameworld.server.internal.store.Access;
import dev.sameworld.server.internal.store.SqlStore;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Joins the rooms to their threads and to the network, and takes them apart again in order. */
public final class RunningServer implements Server {
    private static final Logger LOG = LoggerFactory.getLogger("dev.sameworld");
    private static final Duration ROOMS_WAIT = Duration.ofSeconds(5);
    private static final Duration SAVES_WAIT = Duration.ofSeconds(30);
    private static final Duration SLOW_WORK_WAIT = Duration.ofSeconds(5);
    private static final Duration THREADS_WAIT = Duration.ofSeconds(1);

    private final List<Game> games;
    private final List<String> gameNames;
    private final Threads threads = new Threads();
    private final @Nullable SqlStore store;
    private final RoomRunner runner;
    private final Directory directory;
    private final Network network;
    private final Shutdown shutdown = new Shutdown(threads, this::stop);

    public RunningServer(ServerOptions options) {
        games = options.games();
        gameNames = games.stream().map(Game::name).toList();
        if (options.recordings() != null) {
            options.recordings().prepare();
        }
        store = options.savesAny() ? options.saves().open(Access.SERVE) : null;
        runner = new RoomRunner(options.roomThreads(), threads, options.recordings());
        try {
            directory = new Directory(options.games(), options.limits(), runner, store, options.authenticator());
            GameService service = new GameService(directory, options.pages(), threads.daemons("file"));
            network = new Network(
                    options.host(),
                    options.port(),
                    options.limits(),
                    options.entrance(),
                    service,
                    threads.lasting("net"));
        } catch (RuntimeException e) {
            closeStore();
            threads.awaitEnd(THREADS_WAIT);
            throw e;
        }
        if (store != null) {
            LOG.info("Saving to {}", options.saves());
        }
    }

    @Override
    public int port() {
        return address().getPort();
    }

    @Override
    public URI address() {
        return network.address();
    }

    @Override
    public String url(Game game, String room) {
        RoomAddress checked = new RoomAddress(hosted(game), room);
        String escaped =
                URLEncoder.encode(checked.room(), StandardCharsets.UTF_8).replace("+", "%20");
        return address().getScheme().replace("http", "ws") + "://" + address().getRawAuthority() + "/" + checked.game()
                + "/" + escaped;
    }

    @Override
    public RoomHandle open(Game game, String room) {
        return directory.open(hosted(game), room, null);
    }

    @Override
    public RoomHandle open(Game game, String room, Object options) {
        return directory.open(hosted(game), room, options);
    }

    @Override
    public Optional<RoomHandle> room(Game game, String room) {
        return directory.find(hosted(game), room).map(RoomHandle.class::cast);
    }

    @Override
    public List<RoomHandle> rooms(Game game) {
        String name = hosted(game);
        return directory.rooms().stream()
                .filter(room -> room.gameName().equals(name))
                .map(RoomHandle.class::cast)
                .toList();
    }

    @Override
    public Joining joining(Game game, String room) {
        RoomAddress checked = new RoomAddress(hosted(game), room);
        return new RoutedJoin(game, transport -> new InProcess(directory, checked.game(), checked.room()));
    }

    @Override
    public Joining joining(Game game) {
        String name = hosted(game);
        return new RoutedJoin(game, transport -> new InProcess(directory, name, ""));
    }

    /** Games go by name, so the part of a game that clients share stands for the whole. */
    private String hosted(Game game) {
        if (!gameNames.contains(game.name())) {
            throw new IllegalArgumentException(
                    "this server hosts " + gameNames + ", not " + game.name() + "; pass it to Server.of");
        }
        return game.name();
    }

    public void runUntilStopped() {
        runUntilStopped(() -> System.out.println("Serving " + String.join(", ", gameNames) + " at " + address()));
    }

    public void runUntilStopped(Runnable announce) {
        shutdown.awaitSignal(announce);
    }

    @Override
    public void close() {
        shutdown.run();
    }

    private void stop() throws InterruptedException {
        network.stopListening();
        closeRooms();
        runner.stopRooms(THREADS_WAIT);
        network.close();
        runner.stopSlowWork(SLOW_WORK_WAIT);
        runner.stopStorage(THREADS_WAIT);
        closeStore();
        threads.awaitEnd(THREADS_WAIT);
    }

    private void closeRooms() throws InterruptedException {
        Duration longest = store == null ? ROOMS_WAIT : SAVES_WAIT;
        try {
            directory.stop().get(longest.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException | TimeoutException e) {
            LOG.warn(
                    "{} rooms did not close within {} s, so their rules are being interrupted",
                    directory.rooms().size(),
                    longest.toSeconds());
            reportUnsaved();
        }
    }

    private void reportUnsaved() {
        String why = directory.problem().orElse("it did not close in time");
        for (Room room : directory.rooms()) {
            if (games.stream()
                    .anyMatch(game -> game.name().equals(room.gameName())
                            && GameDefinition.of(game).saves(room.name()))) {
                LOG.error(
                        "{}/{} is not saved: {}. It will reopen from its last save, which has every confirmed command",
                        room.gameName(),
                        room.name(),
                        why);
            }
        }
    }

    private void closeStore() {
        if (store != null) {
            store.close();
        }
    }
}
