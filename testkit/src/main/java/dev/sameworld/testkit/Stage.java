package dev.sameworld.testkit;

import dev.sameworld.Authenticator;
import dev.sameworld.Game;
import dev.sameworld.Limits;
import dev.sameworld.client.internal.Connector;
import dev.sameworld.client.internal.SessionClient;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.game.Ticks;
import dev.sameworld.internal.replica.SessionProbe;
import dev.sameworld.internal.replica.Wish;
import dev.sameworld.internal.room.Room;
import dev.sameworld.internal.room.RoomProbe;
import dev.sameworld.internal.type.Schema;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** What a test's rooms share: time, the store, the server of the moment and the clients. A seed decides everything. */
final class Stage {
    static final Duration PATIENCE = Duration.ofMinutes(10);

    record RuleError(String rule, Throwable error) {}

    final Timeline time = new Timeline();
    final MemoryStore store = new MemoryStore();
    final Random secrets;
    final Random network;
    final List<RuleError> errors = new ArrayList<>();
    final List<VirtualClient> clients = new ArrayList<>();
    long storeStalledUntilNanos;

    /** Whether a simulation of any size is saved as a large one is. */
    boolean journalsSmallWorlds;

    boolean inStorageWork;

    /** How much longer than usual the next piece of work off a room's thread takes. */
    LongSupplier latenessNanos = () -> 0;

    Consumer<Room> afterTick = room -> {};
    private final Function<Game, VirtualServer> launch;
    private final boolean toleratesErrors;
    private VirtualServer server;
    private int errorsRaised;

    Stage(Game game, Limits limits, @Nullable Authenticator authenticator, long seed, boolean toleratesErrors) {
        this.secrets = new Random(seed);
        this.network = new Random(secrets.nextLong());
        this.toleratesErrors = toleratesErrors;
        this.launch = version -> new VirtualServer(this, version, limits, authenticator);
        this.server = launch.apply(game);
    }

    VirtualServer server() {
        return server;
    }

    void launch(Game game) {
        if (!server.dead()) {
            throw new IllegalStateException("the server is running; crash or stop it first");
        }
        server = launch.apply(game);
    }

    void crash() {
        server.die();
        clients.forEach(client -> client.wires.current().cut());
    }

    Optional<RoomProbe> find(String room) {
        return server.dead()
                ? Optional.empty()
                : server.directory.find(server.game.name(), room).map(RoomProbe::new);
    }

    VirtualClient connect(String room, Link link, Wish wish) {
        Wires wires = new Wires(this, room, link);
        return enrol(new Connector(transport -> wires, null, wish).connect(() -> false), wires);
    }

    VirtualClient enrol(SessionClient joined, Wires wires) {
        VirtualClient client = new VirtualClient(joined, wires, time);
        client.session()
                .callbacks
                .onRuleFailure
                .add(failure -> errors.add(new RuleError(failure.rule(), failure.error())));
        clients.add(client);
        return client;
    }

    void pass(long nanos) {
        time.pass(nanos);
        raiseErrors();
    }

    void raiseErrors() {
        if (!toleratesErrors && errorsRaised < errors.size()) {
            RuleError first = errors.get(errorsRaised);
            errorsRaised = errors.size();
            throw new AssertionError(first.rule() + " failed: " + first.error(), first.error());
        }
    }

    void passUntil(BooleanSupplier condition) {
        long deadline = time.now() + PATIENCE.toNanos();
        long step = Math.min(VirtualClient.FRAME_NANOS, Ticks.NANOS_PER_SECOND / schema().tickRate());
        while (!condition.getAsBoolean()) {
            if (time.now() >= deadline) {
                throw new AssertionError(
                        "the condition still did not hold after " + PATIENCE.toMinutes() + " virtual minutes");
            }
            pass(step);
        }
    }

    Schema schema() {
        return GameDefinition.of(server.game).schema();
    }

    void settle() {
        do {
            passUntil(() -> !busy());
            awaitAll(client -> whileOnThisWire(client, new SessionProbe(client.session()).writesHandled()));
            awaitAll(client -> client.wires.current().up.drained());
            pass(new Ticks(schema().tickRate()).toNanos(1) + 1);
            awaitAll(this::sentEverything);
            awaitAll(client -> client.wires.current().down.drained());
            pass(VirtualClient.FRAME_NANOS);
            awaitAll(client -> whileOnThisWire(client, new SessionProbe(client.session()).drawn()));
        } while (busy());
    }

    private BooleanSupplier sentEverything(VirtualClient client) {
        RoomProbe room = find(client.room()).orElse(null);
        if (room == null) {
            return () -> true;
        }
        int sendEvery = schema().sendEvery();
        long tick = (room.world().tick() + sendEvery - 1) / sendEvery * sendEvery;
        return whileOnThisWire(client, () -> !room.playing() || !room.owes(client.player(), tick));
    }

    private static BooleanSupplier whileOnThisWire(VirtualClient client, BooleanSupplier condition) {
        Wire wire = client.wires.current();
        return () -> !client.connected()
                || !client.reachable()
                || client.wires.current() != wire
                || condition.getAsBoolean();
    }

    /** With the store failing, commands and joins wait for as long as the test lets it. */
    private boolean busy() {
        return !server.dead()
                && store.problem == null
                && (server.directory.rooms().stream().anyMatch(room -> new RoomProbe(room).busy())
                        || clients.stream()
                                .anyMatch(client -> client.reachable() && new SessionProbe(client.session()).busy()));
    }

    private void awaitAll(Function<VirtualClient, BooleanSupplier> conditionFor) {
        List<BooleanSupplier> conditions = clients.stream().map(conditionFor).toList();
        passUntil(() -> conditions.stream().allMatch(BooleanSupplier::getAsBoolean));
    }
}
