package dev.sameworld.internal.replica;

import dev.sameworld.Entity;
import dev.sameworld.Player;
import dev.sameworld.internal.edit.Allowance;
import dev.sameworld.internal.game.Binding;
import dev.sameworld.internal.message.Command;
import dev.sameworld.internal.message.MessageTable;
import dev.sameworld.internal.message.Vocabulary;
import dev.sameworld.internal.owner.OwnersRules;
import dev.sameworld.internal.type.Schema;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.Close;
import dev.sameworld.internal.wire.Compression;
import dev.sameworld.internal.wire.PartJoiner;
import dev.sameworld.internal.wire.Protocol;
import dev.sameworld.internal.wire.Section;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Reads the server's updates. State is applied at once, and everything else is held to follow it. */
class Downlink {
    private static final long MAX_HELD_MICROS = Long.MAX_VALUE / 1000;

    /** Keeps the room's clock, in nanoseconds, within a long. */
    private static final long MAX_SECONDS = 1L << 32;

    final RoomClock clock = new RoomClock();
    final JitterBuffer jitter = new JitterBuffer();
    private final Schema schema;
    private final Vocabulary vocabulary;
    private final Replica replica;
    private final Uplink uplink;
    private final @Nullable Ahead ahead;
    private final @Nullable Simulating simulating;
    private final Consumer<Callbacks.Event> onEvent;
    private final PartJoiner parts = new PartJoiner(Line.MAX_BYTES);
    private final List<Delivery> deliveries;
    private long firstPartTick;
    private long arrivalNanos;
    private boolean ready;
    private boolean marked;

    Downlink(Leg leg, Consumer<Callbacks.Event> onEvent) {
        this.schema = leg.terms.schema();
        this.vocabulary = leg.vocabulary;
        this.replica = leg.replica;
        this.uplink = leg.uplink;
        this.ahead = leg.ahead;
        this.simulating = leg.simulating;
        this.deliveries = leg.held;
        this.onEvent = onEvent;
    }

    boolean ready() {
        return ready;
    }

    /** Events, commands and results are held as they are read, so that no result is lost if the connection ends half way. */
    void read(Line.Received update) {
        BitReader in = new BitReader(update.bytes());
        Section section = next(in);
        if (section == Section.CLOSE) {
            throw Close.read(in);
        } else if (section == Section.MOVED) {
            throw new Moved(in, schema.game(), uplink.commands, vocabulary);
        }
        long ticks = schema.sendEvery();
        if (section == Section.TICK) {
            ticks = in.uint(0, MAX_SECONDS * schema.tickRate() - tick(), "a count of ticks");
            section = next(in);
        }
        replica.world.setTick(tick() + ticks);
        arrivalNanos = update.arrivalNanos();
        clock.hear(roomNanos(), arrivalNanos);
        jitter.hear(roomNanos(), arrivalNanos);
        for (; section == Section.DELTAS; section = next(in)) {
            replica.deltas.read(in);
        }
        for (; section != null && section != Section.DEFLATE; section = next(in)) {
            read(section, in);
        }
        if (section == Section.DEFLATE) {
            BitReader inflated = new BitReader(Compression.inflate(in, Line.MAX_BYTES));
            while ((section = next(inflated)) != null) {
                read(section, inflated);
            }
        }
        if (marked && simulating != null) {
            simulating.playThroughTheLastChange(replica.log());
        }
        marked = false;
    }

    private static @Nullable Section next(BitReader in) {
        in.pad();
        return in.hasMore() ? Section.read(in) : null;
    }

    void read(Section section, BitReader in) {
        switch (section) {
            case GONE -> replica.readGone(in, simulating == null ? null : simulating.follower);
            case READY -> ready = true;
            case PONG ->
                clock.pong(in.uint(), 1000 * in.uint(0, MAX_HELD_MICROS, "a ping's wait"), roomNanos(), arrivalNanos);
            case APPLIED -> readApplied(in);
            case IDS -> readIds(in);
            case EDITOR -> (ahead == null ? new Allowance() : ahead.allowance).read(in);
            case CENTRE -> replica.chunks.readCentre(in);
            case HANDLED -> readHandled(in);
            case PART -> readPart(in);
            default -> readWhole(section, in, tick());
        }
    }

    private void readApplied(BitReader in) {
        long steps = in.uint(0, uplink.steps.unconfirmed(), "a count of steps");
        long commands = in.uint(0, Protocol.MAX_SAFE_INTEGER, "a count of commands");
        marked = true;
        uplink.steps.applied(steps);
        if (ahead != null) {
            ahead.layers.applied(steps, commands);
        }
    }

    private void readIds(BitReader in) {
        long first = in.uint(Entity.WORLD.id() + 1, Protocol.MAX_SAFE_INTEGER - Protocol.IDS_PER_GRANT, "an id");
        int count = (int) in.uint(1, Protocol.IDS_PER_GRANT, "a count of ids");
        if (ahead != null) {
            LongStream.range(first, first + count).forEach(ahead.layers.ids::add);
        }
    }

    private void readPart(BitReader in) {
        firstPartTick = parts.idle() ? tick() : firstPartTick;
        byte[] section = parts.read(in);
        if (section != null) {
            BitReader whole = new BitReader(section);
            readWhole(Section.read(whole), whole, firstPartTick);
            whole.expectEnd();
        }
    }

    void readWhole(Section section, BitReader in, long tick) {
        switch (section) {
            case ENTITY -> replica.readEntity(in, tick);
            case CHUNK -> replica.readChunk(in);
            case SIMULATION -> readSimulation(in);
            case EVENT -> readEvent(in);
            case FORWARD -> readForward(in);
            case HOST -> forOwner(OwnersRules::startHosting);
            case RELAY -> readRelay(in);
            case COMMAND -> deliveries.add(uplink.answers.readCommand(in));
            case RESULT -> deliveries.add(uplink.commands.readResult(in, vocabulary));
            default -> throw section.unexpected();
        }
    }

    private void readSimulation(BitReader in) {
        if (simulating == null) {
            throw Section.SIMULATION.unexpected();
        }
        simulating.follower.read(in, replica.log());
    }

    private void readHandled(BitReader in) {
        if (ahead == null) {
            throw Section.HANDLED.unexpected();
        }
        long proposals = in.uint(0, ahead.desk.outgoing.unhandled(), "a count of proposals");
        ahead.desk.outgoing.handled(proposals);
        ahead.layers.handled(proposals);
    }

    private void readForward(BitReader in) {
        Player sender = new Player(in.uint(1, Protocol.MAX_SAFE_INTEGER, "a player"));
        Entity target = new Entity(in.uint(1, Protocol.MAX_SAFE_INTEGER, "an entity"));
        Command command = Command.read(in, vocabulary, 1, Protocol.MAX_SAFE_INTEGER);
        long nowNanos = arrivalNanos;
        forOwner(rules -> rules.handle(sender, target, command, nowNanos));
    }

    private void readRelay(BitReader in) {
        Player player = new Player(in.uint(1, Protocol.MAX_SAFE_INTEGER, "a player"));
        MessageTable.Row type = vocabulary.inputs().read(in);
        Object value = type.wire().type().read(in);
        forOwner(rules -> rules.relay(player, type, value));
    }

    /** A client with none of the game's code leaves it unanswered, and the room gives up in time. */
    private void forOwner(Consumer<OwnersRules> work) {
        if (ahead != null) {
            deliveries.add(new Delivery(() -> work.accept(ahead.rules), false));
        }
    }

    private void readEvent(BitReader in) {
        MessageTable.Row type = vocabulary.events().read(in);
        Object wire = type.wire().type().read(in);
        Binding binding = type.value();
        if (binding != null) {
            Object event = Replica.decode(binding, wire);
            deliveries.add(new Delivery(() -> onEvent.accept(new Callbacks.Event(type.name(), event)), false));
        }
    }

    private long tick() {
        return replica.world.tick();
    }

    private long roomNanos() {
        return replica.world.ticks().toNanos(tick());
    }
}
