package dev.sameworld.internal.room;

import dev.sameworld.Disconnected;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Work for a room's next tick, from any thread. */
final class Mailbox {
    /** Exactly one of the two runs. */
    record Letter(Runnable deliver, Consumer<Disconnected> bounce) {}

    private final Deque<Letter> letters = new ArrayDeque<>();
    private final Runnable onPost;
    private @Nullable Disconnected closed;

    Mailbox(Runnable onPost) {
        this.onPost = onPost;
    }

    void post(Runnable deliver, Consumer<Disconnected> bounce) {
        Disconnected why;
        synchronized (this) {
            why = closed;
            if (why == null) {
                letters.add(new Letter(deliver, bounce));
            }
        }
        if (why == null) {
            onPost.run();
        } else {
            bounce.accept(why);
        }
    }

    /** For work that nobody misses if the room closes first. */
    void post(Runnable deliver) {
        post(deliver, why -> {});
    }

    void deliverAll() {
        takeEach(letter -> letter.deliver().run());
    }

    void bounceAll(Disconnected why) {
        takeEach(letter -> letter.bounce().accept(why));
    }

    /** One at a time, so that those behind a letter that hangs can still be bounced. What is posted meanwhile waits. */
    private void takeEach(Consumer<Letter> action) {
        Letter letter;
        for (int left = size(); left > 0 && (letter = take()) != null; left--) {
            action.accept(letter);
        }
    }

    private synchronized int size() {
        return letters.size();
    }

    private synchronized @Nullable Letter take() {
        return letters.poll();
    }

    synchronized boolean isEmpty() {
        return letters.isEmpty();
    }

    void close(Disconnected why) {
        synchronized (this) {
            closed = why;
        }
        bounceAll(why);
    }
}
