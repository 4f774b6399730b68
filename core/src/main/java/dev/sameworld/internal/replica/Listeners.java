package dev.sameworld.internal.replica;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** Callbacks of one kind. One that is added while others run hears only of what comes later. */
public final class Listeners<T> {
    private final class Listener {
        final Consumer<T> callback;
        boolean removed;

        Listener(Consumer<T> callback) {
            this.callback = callback;
        }
    }

    private final Failures failures;
    private final List<Listener> listeners = new CopyOnWriteArrayList<>();

    Listeners(Failures failures) {
        this.failures = failures;
    }

    /** Returns what removes it. */
    public Runnable add(Consumer<T> callback) {
        Listener listener = new Listener(requireNonNull(callback, "callback"));
        listeners.add(listener);
        return () -> {
            listener.removed = true;
            listeners.remove(listener);
        };
    }

    boolean isEmpty() {
        return listeners.isEmpty();
    }

    void tell(T news) {
        tellEach(List.of(news));
    }

    void tellEach(List<T> news) {
        List<Listener> audience = List.copyOf(listeners);
        for (int i = 0; !audience.isEmpty() && i < news.size(); i++) {
            T item = news.get(i);
            for (Listener listener : audience) {
                if (!listener.removed) {
                    failures.guard(() -> listener.callback.accept(item));
                }
            }
        }
    }
}
