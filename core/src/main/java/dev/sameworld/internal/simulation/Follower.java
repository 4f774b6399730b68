package dev.sameworld.internal.simulation;

import static java.util.Objects.requireNonNull;

import dev.sameworld.Drift;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.Protocol;
import dev.sameworld.internal.world.ChangeLog;
import dev.sameworld.internal.world.WorldState;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A client's simulation: plays the server's ticks and changes on the replica, in their order, and checks the outcome. */
public final class Follower {
    /** What a follower needs of its client. */
    public interface Surroundings {
        boolean inView(long id);

        void progress(double fraction);

        void drifted(Drift drift);

        void failed(String rule, Throwable error);
    }

    private final Plan plan;
    private final WorldState world;
    private final Surroundings client;
    private final Stepper stepper;
    private final Doubts doubts;
    private final Deque<Note.Received> queue = new ArrayDeque<>();

    private boolean started;
    private boolean alwaysStreams;
    private boolean diagnosed;
    private long nextTick;
    private long sequence;
    private int changesWaiting;
    private @Nullable Loading loading;
    private @Nullable Baselines baselines;

    public Follower(Plan plan, WorldState world, int maxSectionBytes, Surroundings client) {
        this.plan = plan;
        this.world = world;
        this.client = client;
        this.stepper = new Stepper(plan, world, false);
        this.doubts = new Doubts(plan, maxSectionBytes, client::drifted);
    }

    /** False if the server has given this client an ordinary view. */
    public boolean started() {
        return started;
    }

    public boolean streaming() {
        return baselines != null;
    }

    public boolean drifted() {
        return doubts.drifted();
    }

    public boolean holds(long id) {
        return plan.holds(world, id);
    }

    public byte @Nullable [] nextSection() {
        return doubts.nextSection();
    }

    /** Reads a SIMULATION section. */
    public void read(BitReader section, ChangeLog log) {
        Note.Received note = Note.read(section, true);
        if (!started) {
            start(note);
        } else if (loading != null) {
            load(loading, note, log);
        } else if (note.kind() == Note.START || note.kind() == Note.SNAPSHOT || note.kind() == Note.LOADED) {
            throw note.kind().unexpected();
        } else {
            // An answer waits too, as it is about the mark before it, which may not have been played yet.
            queue.add(note);
            changesWaiting += note.kind() == Note.CHANGES ? 1 : 0;
        }
    }

    /** Passes over a SIMULATION section. */
    public static void skip(BitReader section) {
        Note.read(section, true);
    }

    private void start(Note.Received note) {
        if (note.kind() != Note.START) {
            throw note.kind().unexpected();
        }
        Start start = Start.read(note.body());
        started = true;
        nextTick = start.firstTick();
        sequence = start.lastSequence();
        alwaysStreams = start.alwaysStreams();
        diagnosed = start.diagnosed();
        loading = new Loading(plan, world, start.values());
        client.progress(0);
    }

    private void load(Loading snapshot, Note.Received note, ChangeLog log) {
        if (note.kind() == Note.SNAPSHOT) {
            log.append(settled(snapshot.read(note.body())));
            client.progress(snapshot.fraction());
        } else if (note.kind() == Note.LOADED) {
            snapshot.requireWhole();
            loading = null;
            baselines = alwaysStreams ? new Baselines(plan, world, DictionaryCodec.installed()) : null;
        } else {
            throw note.kind().unexpected();
        }
    }

    public boolean drained() {
        return queue.isEmpty();
    }

    /** Whether the next thing to play is a tick, which has a time. Anything else is due at once. */
    public boolean atTick() {
        return !queue.isEmpty() && queue.element().kind() == Note.TICK;
    }

    public long nextTick() {
        return nextTick;
    }

    public boolean changesWaiting() {
        return changesWaiting > 0;
    }

    /** Plays the next note, and returns what that changed. */
    public ChangeLog playNext() {
        ChangeLog log = new ChangeLog(world);
        Note.Received note = queue.remove();
        BitReader in = note.body();
        switch (note.kind()) {
            case TICK -> playTick(in, log);
            case CHANGES -> playChanges(in, log);
            case MARK -> doubts.mark(world);
            case DIGESTS -> doubts.requireAudit(note.kind()).readDigests(in);
            case REPAIR -> doubts.requireAudit(note.kind()).readRepair(in);
            case ANSWERED -> answered(in.flag());
            case CAUSE -> doubts.readCause(in);
            case SLICE -> playSlice(in, log);
            default -> baselines = null;
        }
        return settled(log);
    }

    private void playSlice(BitReader in, ChangeLog log) {
        if (baselines == null) {
            throw Note.SLICE.unexpected();
        }
        baselines.readSlice(in, world, log);
        // A slice may correct a value before its hash comes round.
        if (!alwaysStreams && !log.changes().isEmpty()) {
            doubts.mismatch(null);
        }
    }

    private void answered(boolean streamingFollows) {
        doubts.answered();
        if (streamingFollows) {
            baselines = new Baselines(plan, doubts.requireAudit(Note.ANSWERED).snapshot, DictionaryCodec.installed());
        }
    }

    private void playTick(BitReader in, ChangeLog log) {
        long steps = in.uint(0, Protocol.MAX_SPEED, "a count of steps");
        List<Trace> runs = diagnosed && !doubts.drifted() ? new ArrayList<>() : null;
        run(stepper, steps, log, runs);
        remember((replay, changes) -> run(replay, steps, changes, null));
        long tick = nextTick++;
        if (alwaysStreams) {
            return;
        }
        // Hashing goes on while it has drifted, so that the next audit finds most hashes known.
        boolean equal = (int) in.bits(Integer.SIZE) == Slices.hash(plan, world, tick);
        for (Trace run : runs == null ? List.<Trace>of() : runs) {
            if (run.hash() != (int) in.bits(Integer.SIZE)) {
                doubts.mismatch(run);
            }
        }
        if (!equal) {
            doubts.mismatch(null);
        }
    }

    private void run(Stepper on, long steps, ChangeLog all, @Nullable List<Trace> runs) {
        Stepper.Listener listener = new Stepper.Listener() {
            @Override
            public void began(ChangeLog log) {
                all.append(log);
            }

            @Override
            public void ran(Plan.SimulatedSystem system, ChangeLog log, @Nullable Throwable failure) {
                all.append(log);
                if (failure != null) {
                    client.failed(system.label(), failure);
                }
            }
        };
        for (long i = 0; i < steps; i++) {
            on.step(listener, runs);
        }
    }

    private void playChanges(BitReader in, ChangeLog log) {
        changesWaiting--;
        long step = in.uint();
        long number = in.uint();
        if (step != world.step() || number != ++sequence) {
            throw BitReader.malformed("change " + number + " is for step " + step + ", but change " + sequence
                    + " at step " + world.step() + " is next");
        }
        List<Values.Value> values = Values.read(in, plan);
        Values.apply(values, log);
        remember((replay, changes) -> Values.apply(values, changes));
    }

    private void remember(BiConsumer<Stepper, ChangeLog> move) {
        Audit audit = doubts.audit();
        if (audit != null) {
            audit.remember(move);
        }
    }

    /** How far a repaired snapshot is behind, or -1 if there is none. */
    public int replayMovesLeft() {
        Audit audit = doubts.audit();
        return audit != null && audit.replaying() ? audit.movesLeft() : -1;
    }

    /** Takes the repaired snapshot one move on. Once it has caught up, this returns the repair of the replica. */
    public ChangeLog replayNext() {
        Audit audit = requireNonNull(doubts.audit());
        ChangeLog log = new ChangeLog(world);
        if (audit.movesLeft() > 0) {
            audit.replayOne();
        } else {
            audit.copyTo(world, log);
            doubts.repaired();
        }
        return settled(log);
    }

    /** An entity is in the replica while either the view or the simulation has it. */
    private ChangeLog settled(ChangeLog log) {
        ComponentType alive = world.components().alive;
        List<ChangeLog.Change> changes = log.changes();
        for (int i = 0, count = changes.size(); i < count; i++) {
            ChangeLog.Change change = changes.get(i);
            if (change.before() == null || change.after() == null) {
                long id = change.id();
                log.write(id, alive, (plan.holds(world, id) || client.inView(id)) ? true : null);
            }
        }
        return log;
    }
}
