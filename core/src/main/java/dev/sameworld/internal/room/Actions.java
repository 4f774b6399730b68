package dev.sameworld.internal.room;

import dev.sameworld.internal.game.Ticks;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * One connection's commands, steps and proposals, in the order sent. Steps and proposals run one a tick, so that others see even
 * movement, and what was sent after them waits its turn.
 */
final class Actions {
    private record Action(@Nullable Cadence cadence, long bytes, Runnable run) {}

    /** What a waiting action costs in memory beyond its values. */
    private static final int OVERHEAD_BYTES = 96;

    private final Seat seat;
    private final Session session;
    private final Cadence steps;
    private final Cadence proposals;
    private final Deque<Action> queue = new ArrayDeque<>();
    private long heldBytes;

    Actions(Seat seat, Session session, Ticks ticks) {
        this.seat = seat;
        this.session = session;
        this.steps = new Cadence(ticks);
        this.proposals = new Cadence(ticks);
    }

    void add(long bytes, Runnable action) {
        if (queue.isEmpty()) {
            action.run();
        } else {
            enqueue(new Action(null, bytes, action));
        }
    }

    private void enqueue(Action action) {
        queue.add(action);
        heldBytes += OVERHEAD_BYTES + action.bytes();
    }

    long heldBytes() {
        return heldBytes;
    }

    boolean isEmpty() {
        return queue.isEmpty();
    }

    void addStep(long bytes, Runnable step) {
        steps.waiting++;
        enqueue(new Action(steps, bytes, step));
    }

    void addProposal(long bytes, Runnable proposal) {
        proposals.waiting++;
        enqueue(new Action(proposals, bytes, proposal));
    }

    /** Runs this tick's share. */
    void advance() {
        long affordable = seat.inputs.allowance.affordable(steps.waiting);
        steps.startTick(affordable);
        proposals.startTick(proposals.waiting);
        run(steps.waiting - affordable);
        steps.endTick();
        proposals.endTick();
    }

    /** For a connection that has ended: what it sent before that still counts. */
    void finish() {
        steps.left = seat.inputs.allowance.affordable(steps.waiting);
        proposals.left = proposals.waiting;
        run(steps.waiting - steps.left);
    }

    /** The steps that cannot be afforded are the oldest. */
    private void run(long unaffordable) {
        long skips = unaffordable;
        while (!queue.isEmpty() && seat.session == session) {
            Action next = queue.element();
            Cadence cadence = next.cadence();
            boolean skipped = cadence == steps && skips > 0;
            if (cadence != null && !skipped && cadence.left-- <= 0) {
                return;
            }
            queue.remove();
            heldBytes -= OVERHEAD_BYTES + next.bytes();
            if (cadence != null) {
                cadence.waiting--;
            }
            if (cadence == steps) {
                session.view.marks.step();
            }
            if (skipped) {
                skips--;
                session.view.marks.hurry();
            } else {
                next.run().run();
            }
        }
    }
}
