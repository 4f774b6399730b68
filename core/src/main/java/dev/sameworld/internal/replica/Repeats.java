package dev.sameworld.internal.replica;

import dev.sameworld.internal.wire.BitReader;
import java.util.HashMap;
import java.util.Map;

/**
 * Counts the sections that one update has for something that the client holds already. A few bytes of each can copy a value of any size, and
 * every copy is kept until the game has heard of it.
 */
final class Repeats {
    /** A server of ours sends two at most. */
    private static final int MOST = 8;

    private final String what;
    private Map<Long, Integer> counts = new HashMap<>();

    Repeats(String what) {
        this.what = what;
    }

    void count(long id) {
        if (counts.merge(id, 1, Integer::sum) > MOST) {
            throw BitReader.tooLarge("a count of sections for " + what + " in one update", MOST + 1, MOST);
        }
    }

    void endUpdate() {
        // Clearing would cost the size of the largest update so far, each time.
        counts = counts.isEmpty() ? counts : new HashMap<>();
    }
}
