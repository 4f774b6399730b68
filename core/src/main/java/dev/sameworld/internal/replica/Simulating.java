package dev.sameworld.internal.replica;

import dev.sameworld.Drift;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.prediction.Drawing;
import dev.sameworld.internal.prediction.Pen;
import dev.sameworld.internal.simulation.Feed;
import dev.sameworld.internal.simulation.Follower;
import dev.sameworld.internal.simulation.Plan;
import dev.sameworld.internal.world.ChangeLog;
import dev.sameworld.internal.world.Column;
import dev.sameworld.internal.world.WorldState;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;

/** Paces one connection's simulation: each tick is played at its time, and a backlog takes only a share of each frame. */
final class Simulating implements Follower.Surroundings, Drawing {
    private static final long LEAST_SHARE_NANOS = 10_000_000;
    private static final long MOST_SHARE_NANOS = 100_000_000;

    final Follower follower;

    private final Leg leg;
    private final Plan plan;
    private final Callbacks callbacks;
    private final DoubleConsumer progress;
    private final int sendEvery;

    /** The smoothed columns as they were before the last tick. */
    private final Map<ComponentType, Column<Object>> before = new HashMap<>();

    private final Deque<Consumer<ChangeLog>> corruptions = new ArrayDeque<>();
    private double renderTick;
    private long deadlineNanos;
    private long leastWaitNanos = Long.MAX_VALUE;
    private int playedInFrame;

    Simulating(Leg leg, Plan plan, Callbacks callbacks, DoubleConsumer progress) {
        this.leg = leg;
        this.plan = plan;
        this.callbacks = callbacks;
        this.progress = progress;
        this.sendEvery = leg.terms.schema().sendEvery();
        this.follower = new Follower(plan, leg.replica.world, leg.terms.maxSectionBytes(), this);
    }

    /** The further behind it is, the more of a frame it takes, so that a slow machine loses frames before it loses its place. */
    void startFrame(double drawnTick) {
        renderTick = drawnTick;
        playedInFrame = 0;
        deadlineNanos = leg.line.nanoTime()
                + Math.max(LEAST_SHARE_NANOS, Math.min(MOST_SHARE_NANOS, leg.line.longestWaitNanos() / 4));
    }

    /** A join ends with some backlog, which does not count for as long as it shrinks. */
    void requireKeepingUp() {
        long waitNanos = leg.line.longestWaitNanos();
        leastWaitNanos = Math.min(leastWaitNanos, waitNanos);
        if (follower.started() && waitNanos - leastWaitNanos > plan.options.resyncAfter.toNanos()) {
            // Reading that throws its own reason. A resync in its place would bring back a player who was kicked.
            if (leg.line.skipToFarewell()) {
                leg.applyNext();
            }
            throw Feed.resync("the client is too far behind");
        }
    }

    boolean hasTime() {
        return !follower.started() || leg.line.nanoTime() - deadlineNanos < 0;
    }

    /** An update brings its ticks together, and they are spread until the next. */
    private double dueTick() {
        return (double) follower.nextTick() + sendEvery - 1;
    }

    /** Plays what is due, and returns whether nothing is left. */
    boolean play(Consumer<ChangeLog> tell) {
        for (Consumer<ChangeLog> corruption; (corruption = corruptions.poll()) != null; ) {
            ChangeLog log = new ChangeLog(leg.replica.world);
            corruption.accept(log);
            tell.accept(log);
        }
        while (!follower.drained()
                && hasTime()
                && !leg.line.closed()
                && !(follower.atTick() && dueTick() > renderTick)) {
            tell.accept(playNext());
        }
        return follower.drained();
    }

    /** For an update that confirms a layer, which must go in the same instant as its change comes. */
    void playThroughTheLastChange(ChangeLog log) {
        while (follower.changesWaiting()) {
            log.append(playNext());
        }
    }

    private ChangeLog playNext() {
        if (follower.atTick()) {
            WorldState world = leg.replica.world;
            for (ComponentType type : world.components().replicated()) {
                if (type.smoothed() && type.simulated()) {
                    before.put(type, world.column(type).snapshot());
                }
            }
        }
        playedInFrame++;
        return follower.playNext();
    }

    /** A repair gains on the replica in every frame, however little time is left. */
    void replay(Consumer<ChangeLog> tell) {
        for (int owed = playedInFrame + 1; follower.replayMovesLeft() >= 0 && (owed-- > 0 || hasTime()); ) {
            ChangeLog repair = follower.replayNext();
            if (!repair.changes().isEmpty()) {
                tell.accept(repair);
            }
        }
    }

    /** It waits for the next frame, as the world changes only there. */
    void corrupt(Consumer<ChangeLog> write) {
        corruptions.add(write);
    }

    long stepsBehind() {
        long ticks = leg.replica.world.tick() + (long) leg.line.waitingCount() * sendEvery - (follower.nextTick() - 1);
        return follower.started() ? Math.max(0, ticks) * leg.replica.world.speed() : 0;
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public <T> T draw(long id, ComponentType type, Object latest, Pen<T> pen) {
        Column<Object> column = before.get(type);
        Object earlier = column == null ? null : column.get(id);
        double fraction = renderTick - (dueTick() - 1);
        return earlier == null || fraction >= 1 || earlier == latest
                ? pen.hold(type, latest)
                : pen.blend(type, earlier, latest, Math.max(0, fraction));
    }

    @Override
    public void forget(long id, ComponentType type) {
        Column<Object> column = before.get(type);
        if (column != null) {
            column.put(id, null);
        }
    }

    @Override
    public boolean inView(long id) {
        return leg.replica.inView(id);
    }

    @Override
    public void progress(double fraction) {
        callbacks.failures.guard(() -> progress.accept(fraction));
    }

    @Override
    public void drifted(Drift drift) {
        callbacks.drifted(drift);
    }

    @Override
    public void failed(String rule, Throwable error) {
        callbacks.ruleFailed(rule, error);
    }
}
