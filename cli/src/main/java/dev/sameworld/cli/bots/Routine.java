package dev.sameworld.cli.bots;

import dev.sameworld.Entity;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.replica.ClientSession;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** One bot's timetable for one action. It follows from the seed and the clock alone, so a slow server cannot slow it. */
final class Routine implements Dice {
    final Script.Action action;
    private final SplittableRandom random;
    private final ClientSession session;
    private long dueNanos;
    private boolean over;

    Routine(Script.Action action, SplittableRandom random, ClientSession session, long startNanos) {
        this.action = action;
        this.random = random;
        this.session = session;
        // Out of step from the start, or bots that joined together would act together for ever.
        this.dueNanos =
                startNanos + (action.everySeconds() == null ? 0 : (long) (fraction() * pause(action.everySeconds())));
    }

    boolean isDue(long nowNanos) {
        return !over && nowNanos - dueNanos >= 0;
    }

    /** Returns when this turn fell due, and moves on to the next. */
    long takeTurn() {
        long turn = dueNanos;
        if (action.everySeconds() == null) {
            stop();
        } else {
            dueNanos += pause(action.everySeconds());
        }
        return turn;
    }

    void stop() {
        over = true;
    }

    private long pause(Template seconds) {
        return Math.round(((Number) seconds.draw(this)).doubleValue() * 1e9);
    }

    @Override
    public double fraction() {
        return random.nextDouble();
    }

    @Override
    public long entity(@Nullable String component) {
        ComponentType type =
                component == null ? null : session.state().components().named(component);
        List<Long> ids = session.confirmed().entities().stream()
                .map(Entity::id)
                .filter(id -> type == null || session.state().read(id, type) != null)
                .toList();
        // One draw either way, so that what is in view does not shift the values that follow.
        return among(ids.isEmpty() ? List.of(0L) : ids);
    }

    @Override
    public long avatar() {
        return session.state().avatar(session.seat().player()).id();
    }

    @Override
    public long player() {
        return session.seat().player().id();
    }
}
