package dev.sameworld.internal.room;

import dev.sameworld.Disconnected;
import dev.sameworld.Game;
import dev.sameworld.Limits;
import dev.sameworld.RoomRequest;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.game.ValueType;
import dev.sameworld.internal.message.Join;
import dev.sameworld.internal.view.ServerBudget;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A server's games, rooms and connections, without the sockets. Any thread may use it. */
public final class Directory {
    private static final int CREDENTIAL_BYTES = 24;

    final Limits limits;
    final Shell shell;
    final ServerBudget budget;
    private final ErrorLog errors = new ErrorLog();
    private final Map<String, HostedGame> games = new LinkedHashMap<>();
    private final Map<RoomAddress, Room> rooms = new LinkedHashMap<>();

    /** Oldest first, so a sweep stops at the first that still has time. */
    private final Set<Connection> greeting = new LinkedHashSet<>();

    private int connections;
    private boolean stopped;

    public Directory(List<Game> hosted, Limits limits, Shell shell) {
        this.limits = limits;
        this.shell = shell;
        this.budget = new ServerBudget(limits.serverBytesPerSecond());
        for (Game game : hosted) {
            if (games.put(game.name(), new HostedGame(GameDefinition.of(game), limits)) != null) {
                throw new IllegalArgumentException("two games are named " + game.name() + "; rename one");
            }
        }
    }

    /** Takes a new link, for a URL's decoded path. If it is turned away, the connection is closed already. */
    public Connection accept(Peer peer, String path) {
        Connection connection = new Connection(this, peer, path);
        Disconnected refusal = null;
        synchronized (this) {
            greeting.add(connection);
            if (++connections > limits.maxConnections()) {
                refusal = new Disconnected(Disconnected.Reason.FULL, "the server is full");
            } else if (stopped) {
                refusal = stopping();
            }
        }
        if (refusal != null) {
            connection.close(refusal);
        }
        return connection;
    }

    /** Closes the connections that have taken too long to ask for a room. A shell calls this about once a second. */
    public void sweep() {
        List<Connection> late = new ArrayList<>();
        long now = shell.nanoTime();
        synchronized (this) {
            for (Connection connection : greeting) {
                if (now - connection.openedNanos < limits.handshakeTimeout().toNanos()) {
                    break;
                }
                late.add(connection);
            }
        }
        late.forEach(connection ->
                connection.close(new Disconnected(Disconnected.Reason.TIMED_OUT, "the handshake took too long")));
    }

    /**
     * Opens a room that stays open when it is empty, whatever the game lets clients create.
     *
     * @param options null for each field's default
     */
    public synchronized Room open(String game, String name, @Nullable Object options) {
        HostedGame hosted = games.get(game);
        if (hosted == null) {
            throw new IllegalArgumentException("there is no game named " + game + " here, only " + games.keySet());
        }
        RoomAddress address = new RoomAddress(game, name);
        ValueType type = hosted.definition.types().options();
        if (options != null && type == null) {
            throw new IllegalArgumentException(game + " takes no options; declare them with .options(...)");
        }
        if (stopped || rooms.containsKey(address) || rooms.size() >= limits.maxRooms()) {
            throw new IllegalStateException("cannot open " + address + ": "
                    + (stopped
                            ? "the server has stopped"
                            : rooms.containsKey(address) ? "it is open already" : "maxRooms is reached"));
        }
        Object frozen = options == null || type == null ? hosted.decodeOptions(null) : type.freeze(options);
        return start(new Room(this, hosted, address, frozen, false));
    }

    public synchronized Optional<Room> find(String game, String name) {
        return Optional.ofNullable(rooms.get(new RoomAddress(game, name)));
    }

    public synchronized List<Room> rooms() {
        return new ArrayList<>(rooms.values());
    }

    /** Admits nobody more, and ends every room in its next tick. */
    public CompletableFuture<Void> stop() {
        List<Connection> waiting;
        synchronized (this) {
            stopped = true;
            waiting = new ArrayList<>(greeting);
        }
        waiting.forEach(connection -> connection.close(stopping()));
        return CompletableFuture.allOf(
                rooms().stream().map(room -> room.stop(stopping())).toArray(CompletableFuture<?>[]::new));
    }

    private static Disconnected stopping() {
        return new Disconnected(Disconnected.Reason.SERVER_STOPPED, "the server has stopped");
    }

    HostedGame game(String name) {
        HostedGame game = games.get(name);
        if (game == null) {
            throw new Disconnected(Disconnected.Reason.NOT_FOUND, "this server has no such game");
        }
        return game;
    }

    /** Hands a connection to its room, creating that if need be. Throws {@link Disconnected} if it cannot. */
    void join(Connection connection, RoomAddress address, Join join) {
        HostedGame game = game(address.game());
        Arrival arrival = new Arrival(
                connection, join.credential().isEmpty() ? newCredential() : join.credential(), join.spectator());
        if (enter(address, arrival)) {
            return;
        }
        // The game's own code runs outside the lock, where it cannot hold up other rooms' joins.
        Object options = decodeOptions(game, join);
        if (!game.settings().mayCreate.test(new CreateRequest(address.room(), arrival.identity(), options))) {
            throw new Disconnected(Disconnected.Reason.NOT_FOUND, "there is no room named " + address.room());
        }
        synchronized (this) {
            if (enter(address, arrival)) {
                return;
            }
            if (rooms.size() >= limits.maxRooms()) {
                throw new Disconnected(Disconnected.Reason.FULL, "the server can hold no more rooms");
            }
            Room room = new Room(this, game, address, options, true);
            room.admit(arrival);
            start(room);
        }
    }

    private synchronized boolean enter(RoomAddress address, Arrival arrival) {
        if (stopped) {
            throw stopping();
        }
        greeting.remove(arrival.connection());
        Room room = rooms.get(address);
        return room != null && room.admit(arrival);
    }

    private Room start(Room room) {
        rooms.put(room.address, room);
        shell.start(room);
        return room;
    }

    private static @Nullable Object decodeOptions(HostedGame game, Join join) {
        try {
            return game.decodeOptions(join.options());
        } catch (RuntimeException e) {
            throw new Disconnected(Disconnected.Reason.REFUSED, "the room's options are not valid: " + e.getMessage());
        }
    }

    private String newCredential() {
        byte[] secret = new byte[CREDENTIAL_BYTES];
        shell.fillSecret(secret);
        return Digests.hex(secret);
    }

    synchronized void released(Connection connection) {
        greeting.remove(connection);
        connections--;
    }

    synchronized void closed(Room room) {
        rooms.remove(room.address, room);
    }

    void report(String where, String what, Throwable error) {
        errors.report(where, what, error);
        shell.ruleFailed(what, error);
    }

    private record CreateRequest(
            String roomName, String identity, @Nullable Object given) implements RoomRequest {
        @Override
        public <T> Optional<T> options(Class<T> type) {
            return type.isInstance(given) ? Optional.of(type.cast(given)) : Optional.empty();
        }
    }
}
