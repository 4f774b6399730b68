package dev.sameworld.internal.simulation;

import dev.sameworld.Disconnected;
import dev.sameworld.Drift;
import dev.sameworld.Player;
import dev.sameworld.internal.view.SimulationLanes;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.Bounds;
import dev.sameworld.internal.world.WorldState;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What a room sends one simulating client: a snapshot, then every tick and change in order, and whatever drift calls for. */
public final class Feed {
    private static final Duration LONGEST_BACKLOG = Duration.ofMinutes(15);
    private static final Duration BETWEEN_DIAGNOSES = Duration.ofMillis(500);

    final SimulationLanes lanes;
    final Offload offload;

    private final Leader leader;
    private final Plan plan;
    private final WorldState world;
    private final Player player;
    private final long maxQueuedBytes;
    private final @Nullable DictionaryCodec codec;
    private final Auditor auditor;

    private @Nullable Pieces snapshot;
    private @Nullable Baselines baselines;
    private boolean baselinesArrived;
    private @Nullable Disconnected ended;
    private int reportsExpected;
    private long nextDiagnosisTick;

    Feed(Leader leader, Player player, SimulationLanes lanes, long maxQueuedBytes, @Nullable DictionaryCodec codec) {
        this.leader = leader;
        this.plan = leader.plan;
        this.world = leader.world;
        this.offload = leader.offload;
        this.player = player;
        this.lanes = lanes;
        this.maxQueuedBytes = maxQueuedBytes;
        this.codec = codec;
        this.auditor = new Auditor(this, plan, world);
    }

    void start(long firstTick, long lastSequence) {
        WorldState now = world.snapshot();
        SnapshotSource source = new SnapshotSource(plan, now);
        Start start = new Start(firstTick, lastSequence, source.count(), plan.options.streamed, leader.diagnoses());
        lanes.ordered.hold(true);
        lanes.bulk.add(Note.START.section(start.write()), 0);
        snapshot = new Pieces(Note.SNAPSHOT, source);
        if (plan.options.streamed) {
            startStreaming(now);
        }
    }

    /** A new connection starts from a new snapshot, so a resync is a reconnect. */
    public static Disconnected resync(String why) {
        return new Disconnected(Disconnected.Reason.CONNECTION_LOST, "the simulation starts again, because " + why);
    }

    void end(Disconnected why) {
        ended = ended == null ? why : ended;
    }

    /** Why the connection must be closed, if it must. */
    public @Nullable Disconnected ended() {
        return ended;
    }

    void send(byte[] section) {
        lanes.ordered.add(section, world.tick());
        if (lanes.ordered.bytesAfterTheFirst() > maxQueuedBytes
                || lanes.ordered.owes(world.tick() - world.ticks().covering(LONGEST_BACKLOG))) {
            end(resync("the client is too far behind" + Bounds.cite("maxQueuedBytes", maxQueuedBytes)));
        }
    }

    /** Called after the tick's own note. */
    void tick() {
        if (snapshot != null) {
            if (snapshot.advance(lanes.bulk, offload)) {
                snapshot = null;
                lanes.bulk.add(Note.LOADED.section(), 0);
            }
            return;
        } else if (!lanes.bulk.waiting()) {
            lanes.ordered.hold(false);
            baselinesArrived = true;
        }
        long aSendAgo = world.tick() - leader.sendEvery;
        if (baselines != null && baselinesArrived && !lanes.ordered.owes(aSendAgo)) {
            send(Note.SLICE.section(baselines.writeSlice(world)));
        }
        try {
            if (!plan.options.streamed) {
                auditor.tick();
            }
        } catch (Disconnected why) {
            end(why);
        }
    }

    public boolean streaming() {
        return baselines != null;
    }

    void startStreaming(WorldState shared) {
        baselines = new Baselines(plan, shared, codec);
        baselinesArrived = false;
    }

    void stopStreaming() {
        if (baselines != null) {
            baselines = null;
            send(Note.SILENCE.section());
        }
    }

    void expectReports() {
        reportsExpected = Reports.MOST_IN_AN_AUDIT + 1;
    }

    /** Reads a DOUBT section. */
    public void read(BitReader in) {
        Note.Received note = Note.read(in, false);
        if (lanes.ordered.held()) {
            throw note.kind().unexpected();
        }
        switch (note.kind()) {
            case MISMATCH -> auditor.mismatch();
            case ASK -> auditor.ask(note.body());
            case WRITES -> diagnose(note.body());
            default -> {
                Drift drift = Reports.read(note.body());
                if (reportsExpected > 0) {
                    reportsExpected--;
                    leader.reports.add(player, drift);
                }
            }
        }
    }

    /** A client asks only after its last repair has come. One that asks sooner could pile up answers without end. */
    private void diagnose(BitReader writes) {
        if (!leader.diagnoses()) {
            throw Note.WRITES.unexpected();
        } else if (world.tick() >= nextDiagnosisTick && !lanes.bulk.waiting()) {
            nextDiagnosisTick = world.tick() + world.ticks().covering(BETWEEN_DIAGNOSES);
            reportsExpected = Math.max(reportsExpected, 1);
            lanes.bulk.add(Note.CAUSE.deflated(leader.traces.explain(writes)), 0);
        }
    }

    public void close() {
        leader.remove(this);
    }
}
