package dev.sameworld.internal.room;

import dev.sameworld.Disconnected;
import dev.sameworld.Refusal;
import dev.sameworld.UnknownOutcome;
import dev.sameworld.internal.grid.ChunkMissing;
import dev.sameworld.internal.world.ChangeLog;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs each rule in a transaction of its own, and commits it whole or not at all. */
final class RuleRunner {
    private final Room room;
    private final Deque<Runnable> followUps = new ArrayDeque<>();
    private boolean running;
    private boolean followingUp;

    RuleRunner(Room room) {
        this.room = room;
    }

    /** Returns what the rule threw, or null if it committed. Anything but a refusal is logged. */
    @Nullable
    Throwable run(String label, Consumer<Transaction> rule) {
        Throwable failure = runRepeating(label, 1, rule);
        if (failure instanceof ChunkMissing) {
            room.report(label, failure);
        }
        return failure;
    }

    /** For a rule that will run again, so that a chunk that has yet to load is no error either. */
    @Nullable
    Throwable runRepeating(String label, int ticks, Consumer<Transaction> rule) {
        Meter meter = room.meter;
        long start = meter == null ? 0 : meter.now();
        Throwable failure = runUnlogged(ticks, rule);
        if (meter != null) {
            meter.spent(label, start);
        }
        if (failure != null && !(failure instanceof Refusal || failure instanceof ChunkMissing)) {
            room.report(label, failure);
        }
        return failure;
    }

    /** For a rule that nothing else would run again: it waits a while for its chunks. What stops it is handed on. */
    void runPatiently(String label, Consumer<Transaction> rule, Consumer<Throwable> ifStopped) {
        runUntil(room.world.tick() + room.ticks().covering(Grids.PATIENCE), label, rule, ifStopped);
    }

    private void runUntil(long deadlineTick, String label, Consumer<Transaction> rule, Consumer<Throwable> ifStopped) {
        boolean mayWait = room.world.tick() < deadlineTick;
        Throwable failure = mayWait ? runRepeating(label, 1, rule) : run(label, rule);
        if (mayWait && failure instanceof ChunkMissing) {
            room.mailbox.post(() -> runUntil(deadlineTick, label, rule, ifStopped), ifStopped::accept);
        } else if (failure != null) {
            ifStopped.accept(failure);
        }
    }

    /** For a rule from outside the room, whose sender is told once it is saved. */
    <T extends @Nullable Object> void runForOutsider(
            String label, Function<Transaction, T> rule, CompletableFuture<T> done) {
        runPatiently(label, tellingOnceSaved(rule, done), done::completeExceptionally);
    }

    <T extends @Nullable Object> Consumer<Transaction> tellingOnceSaved(
            Function<Transaction, T> rule, CompletableFuture<T> done) {
        return tx -> {
            requireWorkingStore();
            T result = rule.apply(tx);
            tx.afterCommit(() -> room.storage()
                    .whenSaved(
                            () -> done.complete(result),
                            () -> done.completeExceptionally(
                                    new UnknownOutcome("the room closed before this was saved"))));
        };
    }

    void requireWorkingStore() {
        String problem = room.storage().problem();
        if (problem != null) {
            throw new Refusal(
                    Refusal.Kind.BUSY, StoreTrouble.unavailable(problem).getMessage(), null);
        }
    }

    @Nullable
    Throwable runUnlogged(int ticks, Consumer<Transaction> rule) {
        if (running) {
            throw new IllegalStateException("a rule cannot run inside another; use the Tx that it was given");
        }
        room.lifeline.require();
        Transaction tx = new Transaction(room, ticks);
        running = true;
        try {
            try {
                rule.accept(tx);
                room.owners.beforeCommit(tx);
                room.content.beforeCommit();
            } catch (Throwable failure) {
                tx.end();
                tx.log().rollBack();
                runEach("onRollback", tx.undos());
                return failure;
            }
            commit(tx);
        } finally {
            running = false;
        }
        runFollowUps();
        return null;
    }

    /** Only the outermost call does the work, so that a thousand kicks do not nest a thousand deep. */
    void runFollowUps() {
        if (followingUp) {
            return;
        }
        followingUp = true;
        try {
            for (Runnable next; (next = followUps.poll()) != null; ) {
                next.run();
            }
        } finally {
            followingUp = false;
        }
    }

    private void commit(Transaction tx) {
        tx.end();
        room.simulation.committed(tx.log());
        announce(tx.log());
        runEach("afterCommit", tx.effects());
    }

    /** Tells every part of the room of changes that are final. */
    void announce(ChangeLog log) {
        room.lifeline.require();
        for (ChangeLog.Change change : log.changes()) {
            room.publisher.committed(change);
            room.history.committed(change);
            room.hosts.committed(change);
            room.grids.committed(change);
            room.storage().committed(change);
        }
        if (!log.changes().isEmpty()) {
            room.recorders.committed(log.changes());
            room.objects.committed(log);
        }
    }

    private void runEach(String label, List<Runnable> effects) {
        for (Runnable effect : effects) {
            room.lifeline.require();
            try {
                effect.run();
            } catch (Throwable failure) {
                room.report(label, failure);
            }
        }
    }

    /** For an effect that runs rules itself: it waits until the transaction's other effects are done. */
    void afterEffects(Runnable followUp) {
        followUps.add(followUp);
    }

    /** What to tell a client whose join a rule stopped. An error's own words stay in the log. */
    static Disconnected turnedAway(Throwable failure, String ifFailed) {
        return failure instanceof Refusal refusal
                ? new Disconnected(Disconnected.Reason.REFUSED, refusal.reason())
                : new Disconnected(Disconnected.Reason.FAILED, ifFailed);
    }
}
