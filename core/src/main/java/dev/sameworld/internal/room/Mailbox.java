package dev.sameworld.internal.room;

import dev.sameworld.Disconnected;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Work for a room's next tick, from any thread. */
final class Mailbox {
    /** Exactly one of the two runs. */
    record Letter(Runnable deliver, Consumer<Disconnected> bounce) {}

    private List<Letter> letters = new ArrayList<>();
    private @Nullable Disconnected closed;

    void post(Runnable deliver, Consumer<Disconnected> bounce) {
        Disconnected why;
        synchronized (this) {
            why = closed;
            if (why == null) {
                letters.add(new Letter(deliver, bounce));
                return;
            }
        }
        bounce.accept(why);
    }

    /** For work that nobody misses if the room closes first. */
    void post(Runnable deliver) {
        post(deliver, why -> {});
    }

    void deliverAll() {
        takeAll().forEach(letter -> letter.deliver().run());
    }

    void bounceAll(Disconnected why) {
        takeAll().forEach(letter -> letter.bounce().accept(why));
    }

    private synchronized List<Letter> takeAll() {
        if (letters.isEmpty()) {
            return List.of();
        }
        List<Letter> taken = letters;
        letters = new ArrayList<>();
        return taken;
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
