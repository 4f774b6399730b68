package dev.sameworld.testkit;

import dev.sameworld.Disconnected;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Limits;
import dev.sameworld.Refusal;
import dev.sameworld.RoomHandle;
import dev.sameworld.Tx;
import dev.sameworld.World;
import dev.sameworld.client.internal.Connector;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.replica.Handshake;
import dev.sameworld.internal.room.Room;
import dev.sameworld.internal.world.WorldReader;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A room of a game, in virtual time on the test's thread. Time passes only inside this class's methods and a client's
 * {@code await}, and a run repeats exactly.
 *
 * <p>A rule that throws anything but a {@link Refusal} fails the test, unless {@link Builder#toleratingErrors} says not to.
 */
public final class TestRoom {
    private static final String NAME = "test";
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    final VirtualServer server;
    private final Game game;
    private final Room room;
    private final boolean toleratesErrors;
    private final List<VirtualClient> clients = new ArrayList<>();
    private int errorsRaised;

    private TestRoom(Builder given) {
        this.game = given.game;
        this.toleratesErrors = given.toleratesErrors;
        this.server = new VirtualServer(game, given.limits, given.seed);
        this.room = server.directory.open(game.name(), NAME, given.options);
        pass(0);
        room.ending().ifPresent(why -> {
            throw why;
        });
    }

    public static TestRoom of(Game game) {
        return builder(game).open();
    }

    public static Builder builder(Game game) {
        return new Builder(game);
    }

    /** The same name is the same player, so joining again after a cut is a return. Throws {@link Disconnected} if it fails. */
    public TestClient join(String name) {
        return join(name, Link.PERFECT);
    }

    public TestClient join(String name, Link link) {
        return join(name, link, game);
    }

    /** Joins with an older or newer version of the game. */
    public TestClient join(String name, Link link, Game clientsGame) {
        return connect(
                NAME,
                link,
                new Handshake.Wish(GameDefinition.of(clientsGame), credential(name), false, null, PATIENCE));
    }

    public TestClient spectate(String name) {
        return connect(
                NAME,
                Link.PERFECT,
                new Handshake.Wish(GameDefinition.of(game), credential(name), true, null, PATIENCE));
    }

    private static String credential(String name) {
        return "a test client's credential: " + name;
    }

    VirtualClient connect(String roomName, Link link, Handshake.Wish wish) {
        Wire wire = wire(roomName, link);
        VirtualClient client =
                new VirtualClient(new Connector(transport -> wire, null, wish).connect(() -> false), wire, server.time);
        clients.add(client);
        return client;
    }

    Wire wire(String roomName, Link link) {
        return new Wire(server, "/" + game.name() + "/" + roomName, link, this::pass);
    }

    /** The room's own world, with exact values and nothing hidden. */
    public World world() {
        return new WorldReader(room.world());
    }

    public RoomHandle handle() {
        return room;
    }

    /** Runs a rule at once, between ticks, and throws what it throws. */
    public void run(Consumer<Tx> rule) {
        compute(tx -> {
            rule.accept(tx);
            return true;
        });
    }

    /** As {@link #run}, for a rule with a result. */
    @SuppressWarnings("NullAway")
    public <T extends @Nullable Object> T compute(Function<Tx, T> rule) {
        room.ending().ifPresent(why -> {
            throw new IllegalStateException("the room has ended: " + why.getMessage());
        });
        T result = room.runNow(rule);
        raiseErrors();
        return result;
    }

    public Entity spawn(Object... components) {
        return compute(tx -> tx.spawn(components));
    }

    public void advance(Duration duration) {
        pass(Link.nanos("duration", duration));
    }

    /** Passes the time of this many ticks. */
    public void tick(int count) {
        advance(room.ticks().toDuration(count).plusNanos(count == 0 ? 0 : 1));
    }

    /** Passes time until the condition holds, and fails the test if that takes ten virtual minutes. */
    public void advanceUntil(BooleanSupplier condition) {
        long deadline = server.time.now() + PATIENCE.toNanos();
        long step = Math.min(VirtualClient.FRAME_NANOS, room.ticks().toNanos(1));
        while (!condition.getAsBoolean()) {
            if (server.time.now() >= deadline) {
                throw new AssertionError(
                        "the condition still did not hold after " + PATIENCE.toMinutes() + " virtual minutes");
            }
            pass(step);
        }
    }

    /**
     * Passes time until all that was sent has been handled, and every client draws the outcome. It does not wait for the
     * world to stand still, for a timer, or for a client that is paused or cut off.
     */
    public void settle() {
        do {
            advanceUntil(() -> !busy());
            awaitAll(client -> client.wire.up.drained());
            int sendEvery = GameDefinition.of(game).schema().sendEvery();
            long tick = (room.world().tick() / sendEvery + 1) * sendEvery;
            advanceUntil(() -> ended() || room.world().tick() >= tick);
            awaitAll(client -> () -> ended() || !client.live() || !room.owes(client.player(), tick));
            awaitAll(client -> client.wire.down.drained());
            pass(VirtualClient.FRAME_NANOS);
            awaitAll(client -> {
                long latest = client.replica().tick();
                return () -> !client.live() || client.session().drawn(latest);
            });
        } while (busy());
    }

    private boolean busy() {
        return (!ended() && room.busy())
                || clients.stream()
                        .anyMatch(client -> client.live() && client.session().busy());
    }

    private boolean ended() {
        return room.closed().isDone();
    }

    private void awaitAll(Function<VirtualClient, BooleanSupplier> conditionFor) {
        List<BooleanSupplier> conditions = clients.stream().map(conditionFor).toList();
        advanceUntil(() -> conditions.stream().allMatch(BooleanSupplier::getAsBoolean));
    }

    /** What rules have thrown, refusals aside. */
    public List<Throwable> errors() {
        return server.errors.stream().map(VirtualServer.RuleError::error).toList();
    }

    private void pass(long nanos) {
        server.time.pass(nanos);
        raiseErrors();
    }

    private void raiseErrors() {
        if (!toleratesErrors && errorsRaised < server.errors.size()) {
            VirtualServer.RuleError first = server.errors.get(errorsRaised);
            errorsRaised = server.errors.size();
            throw new AssertionError(first.rule() + " failed: " + first.error(), first.error());
        }
    }

    public static final class Builder {
        private final Game game;
        private Limits limits = Limits.DEFAULT;
        private @Nullable Object options;
        private long seed;
        private boolean toleratesErrors;

        private Builder(Game game) {
            this.game = game;
        }

        public Builder limits(Limits bounds) {
            limits = bounds;
            return this;
        }

        public Builder options(Object roomOptions) {
            options = roomOptions;
            return this;
        }

        /** Decides the room's randomness and the links' jitter. The default is 0. */
        public Builder seed(long value) {
            seed = value;
            return this;
        }

        /** Lets rules throw, as a real server does. Read what they threw from {@link TestRoom#errors}. */
        public Builder toleratingErrors() {
            toleratesErrors = true;
            return this;
        }

        /** Runs the room's first tick. Throws {@link Disconnected} if a hook refuses. */
        public TestRoom open() {
            return new TestRoom(this);
        }
    }
}
