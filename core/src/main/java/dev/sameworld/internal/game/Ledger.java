package dev.sameworld.internal.game;

import dev.sameworld.Bytes;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * What a player's latest login has had done. It is saved with the world, so a command is either in both or in neither.
 *
 * @param receipts by sequence number, the results that the client has not said it has
 */
public record Ledger(long login, long lastSequence, Map<Long, Bytes> receipts) {
    public static Ledger of(long login) {
        return new Ledger(login, 0, Map.of());
    }

    public Ledger with(long sequence, Bytes receipt) {
        return new Ledger(login, sequence, Receipts.of(receipts).with(sequence, receipt));
    }

    public Ledger without(long sequence) {
        return new Ledger(login, lastSequence, Receipts.of(receipts).without(sequence));
    }

    public Ledger keeping(Predicate<Long> awaited) {
        Map<Long, Bytes> kept = new TreeMap<>(receipts);
        kept.keySet().removeIf(awaited.negate());
        return new Ledger(login, lastSequence, kept);
    }
}
