package dev.sameworld.internal.room;

import dev.sameworld.internal.game.Ticks;
import dev.sameworld.internal.wire.Protocol;

/** Holds a player to one step of their predicted inputs for each tick, whether their client takes it or the room does. */
final class StepAllowance {
    private final long ahead;
    private final long behind;

    /** Ticks that have had no step yet, and the margin for steps that come early. */
    private long credit;

    private boolean clientSteps;

    StepAllowance(Ticks ticks) {
        this.ahead = ticks.covering(Protocol.STEPS_AHEAD);
        this.behind = ticks.covering(Protocol.STEPS_BEHIND);
        this.credit = ahead + 1;
    }

    /** How many of the steps that wait can be paid for. The others are early, or the room has taken them already. */
    long affordable(int waiting) {
        if (!clientSteps && waiting > 0) {
            clientSteps = true;
            long late = Math.min(waiting, Math.max(ahead + 1, credit - ahead));
            credit = Math.min(credit, ahead + late);
            return late;
        }
        return Math.min(waiting, credit);
    }

    void spend() {
        credit--;
    }

    /** Ends a tick for a player who has left, and returns whether time has caught up with their steps. */
    boolean repay() {
        return ++credit > ahead;
    }

    /** Ends a tick, and returns whether the room is to take its step. */
    boolean endTick() {
        clientSteps &= credit < ahead + behind;
        credit += clientSteps ? 1 : 0;
        return !clientSteps;
    }
}
