package dev.sameworld.internal.replica;

import static java.util.Objects.requireNonNull;

import dev.sameworld.Disconnected;
import dev.sameworld.Refusal;
import dev.sameworld.UnknownOutcome;
import dev.sameworld.World;
import dev.sameworld.internal.game.GameTypes;
import dev.sameworld.internal.game.MessageTypes;
import dev.sameworld.internal.game.Ticks;
import dev.sameworld.internal.message.MessageTable;
import dev.sameworld.internal.message.Terms;
import dev.sameworld.internal.message.Vocabulary;
import dev.sameworld.internal.message.Welcome;
import dev.sameworld.internal.type.Schema;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Protocol;
import dev.sameworld.internal.world.ChangeLog;
import dev.sameworld.internal.world.WorldState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A client in a room, with messages named as in the schema. It is used on one thread at a time. */
public final class ClientSession {
    private static final int MAX_HELD_DELIVERIES = 16_384;

    /** Long enough to stand for never, and short enough to add to any clock. */
    private static final Duration LONGEST_TIMEOUT = Duration.ofDays(36_500);

    public record Event(String name, Object value) {}

    private final Failures failures = new Failures();
    public final Listeners<ChangeLog.Change> onChange = new Listeners<>(failures);

    /** Hears of each update, even one that changed nothing. */
    public final Listeners<ChangeLog> onUpdate = new Listeners<>(failures);

    public final Listeners<Event> onEvent = new Listeners<>(failures);
    public final Listeners<Disconnected> onClose = new Listeners<>(failures);

    private final Line line;
    private final Terms terms;
    private final GameTypes types;
    private final Vocabulary vocabulary;
    private final Replica replica;
    private final Uplink uplink;
    private final Downlink downlink;
    private final World confirmed;
    private final World smoothed;

    /** What came with the first view waits until the game has had its chance to listen. */
    private final List<Runnable> held = new ArrayList<>();

    private @Nullable Welcome welcome;
    private @Nullable Disconnected ended;
    private boolean updating;
    private long frameNanos;
    private double renderTick;
    private long updatesApplied;
    private long handledBytes;
    private long acknowledgedBytes;

    ClientSession(Line line, Terms terms, GameTypes types) {
        this.line = line;
        this.terms = terms;
        this.types = types;
        this.vocabulary = Vocabulary.of(types, terms.schema());
        this.replica = new Replica(types.components(), terms.schema());
        this.uplink = new Uplink(terms, vocabulary);
        this.downlink = new Downlink(
                terms.schema(), vocabulary, replica, uplink, (name, value) -> onEvent.tell(new Event(name, value)));
        this.confirmed = new ClientWorld(replica, this::roomTime, false);
        this.smoothed = new ClientWorld(replica, this::roomTime, true);
    }

    void welcome(Welcome given) {
        welcome = given;
        line.keepAliveEvery(terms.idleTimeout().toNanos() / 6);
    }

    boolean welcomed() {
        return welcome != null;
    }

    boolean readFirstView() {
        while (!downlink.ready() && line.waitingCount() > 0) {
            held.addAll(apply(line.take()));
            replica.finishUpdate();
            if (held.size() > MAX_HELD_DELIVERIES) {
                throw new Disconnected(
                        Disconnected.Reason.TOO_SLOW, "too many events came before the first view was whole");
            }
        }
        startFrame();
        speak();
        return downlink.ready();
    }

    /** Applies what has arrived, runs callbacks and sends what is due. Then it throws what a callback threw, if any did. */
    public void update() {
        if (updating) {
            throw new IllegalStateException("update and await cannot be called from a client's own callback");
        }
        updating = true;
        try {
            held.forEach(Runnable::run);
            held.clear();
            // Only what is waiting now, so that a fast server cannot keep the frame from ending.
            for (int left = line.waitingCount(); left > 0 && ended == null; left--) {
                deliver(apply(line.take()));
            }
            startFrame();
            if (ended == null) {
                checkLine();
                uplink.commands.expire(frameNanos);
                speak();
            }
        } catch (Disconnected why) {
            end(why);
        } finally {
            updating = false;
        }
        failures.throwFirst();
    }

    private List<Runnable> apply(Line.Received update) {
        List<Runnable> deliveries = downlink.read(update);
        updatesApplied++;
        handledBytes += update.bytes().length;
        if (handledBytes - acknowledgedBytes >= Protocol.ACK_EVERY_BYTES) {
            acknowledgedBytes = handledBytes;
            line.acknowledge(handledBytes);
        }
        return deliveries;
    }

    private void deliver(List<Runnable> deliveries) {
        ChangeLog changes = replica.finishUpdate();
        onChange.tellEach(changes.changes());
        onUpdate.tell(changes);
        for (int i = 0; i < deliveries.size() && ended == null; i++) {
            deliveries.get(i).run();
        }
    }

    private void startFrame() {
        frameNanos = line.nanoTime();
        renderTick = (double) downlink.jitter.advance(frameNanos)
                / Ticks.NANOS_PER_SECOND
                * terms.schema().tickRate();
        replica.smoother.drawAt(renderTick);
    }

    private void checkLine() {
        Disconnected lost = line.ended();
        if (lost != null) {
            throw lost;
        }
        if (line.silentNanos() >= terms.idleTimeout().toNanos()) {
            throw new Disconnected(
                    Disconnected.Reason.TIMED_OUT,
                    "the server said nothing for " + terms.idleTimeout().toMillis() + " ms");
        }
    }

    private void speak() {
        BitWriter out = new BitWriter();
        uplink.writeIfDue(out, frameNanos);
        downlink.clock.pingIfDue(out, frameNanos);
        if (out.byteLength() > 0) {
            line.send(out.toBytes());
        }
    }

    /** The future fails with a {@link Refusal} or an {@link UnknownOutcome}. */
    public CompletableFuture<@Nullable Object> send(String name, Object command, Duration timeout) {
        MessageTable.Row type = vocabulary.commands().named(name);
        try {
            if (ended != null) {
                throw new Refusal("the client is not connected: " + ended.getMessage());
            } else if (type == null) {
                throw new Refusal(Refusal.Kind.UNSUPPORTED, "the server has no command named " + name, null);
            }
            Duration wait = timeout.compareTo(LONGEST_TIMEOUT) < 0 ? timeout : LONGEST_TIMEOUT;
            return uplink.commands.add(type, command, line.nanoTime() + wait.toNanos());
        } catch (Refusal refusal) {
            CompletableFuture<@Nullable Object> refused = new CompletableFuture<>();
            refused.completeExceptionally(refusal);
            return refused;
        }
    }

    public void input(MessageTypes.MessageType local, Object input) {
        Object frozen = local.value().freeze(input);
        MessageTable.Row type = vocabulary.inputs().named(local.value().name());
        if (type != null) {
            uplink.inputs.give(type, frozen, line.nanoTime());
        }
    }

    /** Sends one last batch first, so that a parting command is not lost to the beat. */
    public void leave() {
        if (ended == null) {
            BitWriter out = new BitWriter();
            uplink.write(out, line.nanoTime());
            if (out.byteLength() > 0) {
                line.send(out.toBytes());
            }
            end(new Disconnected(Disconnected.Reason.LEFT, "the player left"));
        }
        if (!updating) {
            failures.throwFirst();
        }
    }

    private void end(Disconnected why) {
        if (ended == null) {
            ended = why;
            line.close(why);
            uplink.commands.abandon(why);
            onClose.tell(why);
        }
    }

    private Duration roomTime() {
        return Duration.ofNanos(Math.max(0, downlink.clock.roomNanos(frameNanos)));
    }

    public long updatesApplied() {
        return updatesApplied;
    }

    public Welcome seat() {
        return requireNonNull(welcome);
    }

    public Optional<Disconnected> ended() {
        return Optional.ofNullable(ended);
    }

    public Duration roundTrip() {
        return downlink.clock.roundTrip();
    }

    public Schema schema() {
        return terms.schema();
    }

    public GameTypes types() {
        return types;
    }

    public Answers answers() {
        return uplink.answers;
    }

    public WorldState state() {
        return replica.world;
    }

    public World confirmed() {
        return confirmed;
    }

    public World smoothed() {
        return smoothed;
    }

    /** For the test kit: whether an input has yet to leave, or a command to get its result. */
    public boolean busy() {
        return ended == null && (uplink.inputs.anyDue() || uplink.commands.anyPending());
    }

    /** For the test kit: whether every smoothed component is drawn as of this tick or later. */
    public boolean drawn(long tick) {
        return terms.schema().components().stream()
                .allMatch(component -> !component.smoothed() || renderTick - component.period() >= tick);
    }
}
