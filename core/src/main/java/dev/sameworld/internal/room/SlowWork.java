package dev.sameworld.internal.room;

import dev.sameworld.Outcome;
import dev.sameworld.Refusal;
import dev.sameworld.Tx;
import dev.sameworld.internal.wire.Bounds;
import java.util.concurrent.Callable;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Work that a room has sent off its thread. */
final class SlowWork {
    private final Room room;
    private int pending;

    SlowWork(Room room) {
        this.room = room;
    }

    int pending() {
        return pending;
    }

    /** Players' commands can start work faster than it ends, so past a bound they are refused. */
    void requireRoomFor(int more) {
        if (pending + more > room.directory.limits.maxPendingWork()) {
            throw new Refusal(
                    Refusal.Kind.BUSY,
                    "the room has too much work waiting; try again later"
                            + Bounds.cite("maxPendingWork", room.directory.limits.maxPendingWork()),
                    null);
        }
    }

    <T> void start(Callable<T> work, BiConsumer<Tx, Outcome<T>> then) {
        Consumer<Outcome<T>> comeBack = outcome -> room.mailbox.post(() -> {
            pending--;
            room.rules.runPatiently("the rule after slow work", tx -> then.accept(tx, outcome), logged -> {});
        });
        pending++;
        try {
            room.directory.shell.runSlowWork(() -> comeBack.accept(Ended.of(work)));
        } catch (RejectedExecutionException e) {
            comeBack.accept(new Ended<>(null, e));
        }
    }
}
