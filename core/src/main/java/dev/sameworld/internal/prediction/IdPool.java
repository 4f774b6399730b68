package dev.sameworld.internal.prediction;

import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.Protocol;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The ids that the room has given this connection, and that no spawn has taken. */
public final class IdPool {
    private final NavigableSet<Long> free = new TreeSet<>();

    public void add(long id) {
        if (free.size() >= Protocol.MAX_UNCLAIMED_IDS) {
            throw BitReader.tooLarge("a count of unclaimed ids", free.size() + 1, Protocol.MAX_UNCLAIMED_IDS);
        }
        free.add(id);
    }

    public @Nullable Long take() {
        return free.pollFirst();
    }
}
