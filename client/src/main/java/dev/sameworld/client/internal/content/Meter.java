package dev.sameworld.client.internal.content;

import dev.sameworld.client.ContentCache.Progress;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gathers the progress of every download, for the fetching thread to report. */
final class Meter {
    private final Consumer<Progress> listener;
    private final AtomicLong bytes = new AtomicLong();
    private final Map<Object, String> problems = new ConcurrentHashMap<>();
    private long totalBytes;
    private @Nullable Progress reported;

    Meter(Consumer<Progress> listener) {
        this.listener = listener;
    }

    void expect(long total) {
        totalBytes = total;
    }

    void add(long count) {
        bytes.addAndGet(count);
    }

    void blocked(Object who, String problem) {
        problems.put(who, problem);
    }

    void moving(Object who) {
        problems.remove(who);
    }

    /** Only the fetching thread calls it. */
    void report() {
        Optional<String> problem = problems.values().stream().sorted().findFirst();
        Progress now = new Progress(bytes.get(), totalBytes, problem);
        if (!now.equals(reported)) {
            reported = now;
            listener.accept(now);
        }
    }
}
