package dev.sameworld.internal.room;

import dev.sameworld.Disconnected;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Work for a room's next tick, from any thread. */
final class Mailbox {
    /** Exactly one of the two runs. */
    record Letter(Runnable deliver, Consumer<Disconnected> bounce) {}

    private List<Letter> letters = new ArrayList<>();
    private boolean closed;

    /** Returns false, having run neither, if the room has closed. */
    synchronized boolean post(Runnable deliver, Consumer<Disconnected> bounce) {
        return !closed && letters.add(new Letter(deliver, bounce));
    }

    /** For work that nobody misses if the room closes first. */
    void post(Runnable deliver) {
        post(deliver, why -> {});
    }

    synchronized List<Letter> takeAll() {
        if (letters.isEmpty()) {
            return List.of();
        }
        List<Letter> taken = letters;
        letters = new ArrayList<>();
        return taken;
    }

    /** Closing an idle room must not turn away someone who is just arriving. */
    synchronized boolean closeIfEmpty() {
        closed |= letters.isEmpty();
        return closed;
    }

    synchronized List<Letter> close() {
        closed = true;
        return takeAll();
    }
}
