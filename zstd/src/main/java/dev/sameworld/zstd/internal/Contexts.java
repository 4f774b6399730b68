package dev.sameworld.zstd.internal;

import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Lends native contexts, each to one thread at a time. A pool, because a thread's own would outlive its use and never be freed. */
final class Contexts<T> {
    private final Queue<T> idle = new ArrayBlockingQueue<>(Runtime.getRuntime().availableProcessors());
    private final Supplier<T> open;
    private final Consumer<T> reset;
    private final Consumer<T> close;

    /** Opens the first at once, so that a platform without the native library fails here and not in a tick. */
    Contexts(Supplier<T> open, Consumer<T> reset, Consumer<T> close) {
        this.open = open;
        this.reset = reset;
        this.close = close;
        idle.add(open.get());
    }

    byte[] use(Function<T, byte[]> work) {
        T waiting = idle.poll();
        T context = waiting == null ? open.get() : waiting;
        try {
            return work.apply(context);
        } finally {
            // This also frees the context's copy of the dictionary.
            reset.accept(context);
            if (!idle.offer(context)) {
                close.accept(context);
            }
        }
    }
}
