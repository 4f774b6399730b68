package dev.sameworld.internal.room;

import dev.sameworld.Disconnected;
import dev.sameworld.UnknownOutcome;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Lets another thread give up on a room whose own is stuck. Whoever waits for the room is listed here, outside the state that
 * the stuck thread may be half way through changing. Any thread may use it.
 */
final class Lifeline {
    /** Unwinds a tick that has woken to find its room given up. */
    static final class Cut extends RuntimeException {
        Cut() {
            super("the room has been given up", null, false, false);
        }
    }

    private final Map<Object, Consumer<Disconnected>> waiting = new ConcurrentHashMap<>();
    private volatile @Nullable Disconnected cut;

    void hold(Object waiter, Consumer<Disconnected> ifCut) {
        waiting.put(waiter, ifCut);
        tellIfCut(waiter);
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    <T extends @Nullable Object> CompletableFuture<T> hold(CompletableFuture<T> done) {
        hold(done, why -> done.completeExceptionally(new UnknownOutcome(why.getMessage())));
        done.whenComplete((result, failure) -> release(done));
        return done;
    }

    void release(Object waiter) {
        waiting.remove(waiter);
    }

    boolean isCut() {
        return cut != null;
    }

    /** Comes before whatever a room does that others could see. */
    void require() {
        if (isCut()) {
            throw new Cut();
        }
    }

    void cut(Disconnected why) {
        cut = why;
    }

    void tellEveryone() {
        waiting.keySet().forEach(this::tellIfCut);
    }

    private void tellIfCut(Object waiter) {
        Disconnected why = cut;
        Consumer<Disconnected> tell = why == null ? null : waiting.remove(waiter);
        if (why != null && tell != null) {
            tell.accept(why);
        }
    }
}
