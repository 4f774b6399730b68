package dev.sameworld.internal.room;

import org.jspecify.annotations.Nullable;

/** Who may not play on a server. It is asked on any thread, and must not block. */
@FunctionalInterface
public interface Blocklist {
    Blocklist NOBODY = (identity, address) -> null;

    /**
     * What to tell this player, or null if they are welcome.
     *
     * @param address empty if it is not known
     */
    @Nullable
    String objection(String identity, String address);
}
