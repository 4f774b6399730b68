package dev.sameworld.internal.room;

import dev.sameworld.internal.game.Ticks;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * One connection's commands and steps, in the order sent. Steps that come in a bunch are spread over ticks, so that others see
 * even movement, and what was sent after them waits its turn. The queue is thus about as deep as the link's jitter.
 */
final class Actions {
    /** Anything deeper is what a stall let through, and is caught up with at once. */
    private static final Duration DEEPEST = Duration.ofMillis(150);

    /** Depth that was not needed for this long is given up. */
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private record Action(boolean step, Runnable run) {}

    private final Seat seat;
    private final Session session;
    private final long deepest;
    private final long patience;
    private final Deque<Action> queue = new ArrayDeque<>();
    private int steps;
    private long ticksWatched;
    private int shallowest = Integer.MAX_VALUE;
    private int surplus;

    Actions(Seat seat, Session session, Ticks ticks) {
        this.seat = seat;
        this.session = session;
        this.deepest = ticks.covering(DEEPEST);
        this.patience = ticks.covering(PATIENCE);
    }

    void add(Runnable action) {
        if (queue.isEmpty()) {
            action.run();
        } else {
            queue.add(new Action(false, action));
        }
    }

    void addStep(Runnable step) {
        steps++;
        queue.add(new Action(true, step));
    }

    /** Runs this tick's share. */
    void advance() {
        long affordable = seat.inputs.allowance.affordable(steps);
        run(affordable, Math.max(surplus > 0 ? 2 : 1, affordable - deepest));
        surplus = Math.min(steps, Math.max(0, surplus - 1));
        shallowest = Math.min(shallowest, steps);
        if (++ticksWatched == patience) {
            surplus = shallowest;
            shallowest = Integer.MAX_VALUE;
            ticksWatched = 0;
        }
    }

    /** For a connection that has ended: what it sent before that still counts. */
    void finish() {
        long affordable = seat.inputs.allowance.affordable(steps);
        run(affordable, affordable);
    }

    /** The steps that cannot be afforded are the oldest. */
    private void run(long affordable, long mostSteps) {
        long skips = steps - affordable;
        long left = mostSteps;
        while (!queue.isEmpty() && seat.session == session && (!queue.element().step() || skips + left > 0)) {
            Action next = queue.remove();
            if (!next.step()) {
                next.run().run();
                continue;
            }
            steps--;
            session.view.marks.step();
            if (skips > 0) {
                skips--;
                session.view.marks.hurry();
            } else {
                left--;
                seat.inputs.allowance.spend();
                next.run().run();
            }
        }
    }
}
