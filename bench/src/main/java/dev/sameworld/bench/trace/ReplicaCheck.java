package dev.sameworld.bench.trace;

import dev.sameworld.Entity;
import dev.sameworld.World;
import dev.sameworld.bench.measure.FailedRun;
import dev.sameworld.bench.trace.Replay.Position;
import dev.sameworld.bench.trace.Trace.Frame;
import dev.sameworld.bench.trace.Trace.Row;
import java.util.HashMap;
import java.util.Map;

/** Holds a client to every frame of a trace, so that a run cannot save bytes by skipping or merging any. */
final class ReplicaCheck {
    /** Errors are kept to a tenth of a micrometre. Below that lies only the rounding of this check's own doubles. */
    private static final double GRAINS_PER_METRE = 1e7;

    private final Trace trace;
    private final Replay replay;
    private final long firstTick;
    private final Map<Entity, Position> held = new HashMap<>();
    private int framesChecked;
    private double maxError;

    ReplicaCheck(Trace trace, Replay replay, long firstTick) {
        this.trace = trace;
        this.replay = replay;
        this.firstTick = firstTick;
    }

    /** Frames for which no update came must match what the client held before this one. */
    void afterUpdate(World replica) {
        long frame = replica.tick() - firstTick;
        checkFramesBefore(frame);
        held.clear();
        replica.each(Position.class, held::put);
        checkFramesBefore(frame + 1);
    }

    /** Checks the frames after the last update, and returns the largest error on either axis, in metres. */
    double finish() {
        checkFramesBefore(Long.MAX_VALUE);
        return maxError;
    }

    private void checkFramesBefore(long end) {
        for (; framesChecked < Math.min(end, trace.frames().size()); framesChecked++) {
            check(trace.frames().get(framesChecked));
        }
    }

    private void check(Frame frame) {
        if (held.size() != frame.rows().size()) {
            throw mismatch(
                    frame, "has " + held.size() + " people, not " + frame.rows().size());
        }
        for (Row row : frame.rows()) {
            Position seen = held.get(replay.entityOf(row));
            if (seen == null) {
                throw mismatch(frame, "lacks person " + row.person() + " of line " + row.line());
            }
            double exact = Math.max(Math.abs(seen.x() - row.x()), Math.abs(seen.y() - row.y()));
            double error = Math.rint(exact * GRAINS_PER_METRE) / GRAINS_PER_METRE;
            if (error > Replay.STEP_METRES / 2) {
                throw mismatch(frame, "has person " + row.person() + " " + error + " m from line " + row.line());
            }
            maxError = Math.max(maxError, error);
        }
    }

    private static FailedRun mismatch(Frame frame, String what) {
        return new FailedRun("in frame " + frame.number() + " the client " + what
                + "; if the server merged updates because the machine is busy, lower --tick-rate");
    }
}
