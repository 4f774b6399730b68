package dev.sameworld.internal.lobby;

import static java.util.Objects.requireNonNull;

import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Protocol;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A room's labels, or a filter on them: text by text, within bounds. */
public final class Metadata {
    private static final int MAX_ENTRIES = 32;
    private static final int MAX_KEY_LENGTH = 64;
    private static final int MAX_VALUE_LENGTH = Protocol.MAX_REASON_LENGTH;

    private Metadata() {}

    /** A sorted copy that cannot change. Throws {@link IllegalArgumentException} past a bound. */
    public static Map<String, String> checked(Map<String, String> given) {
        if (given.size() > MAX_ENTRIES) {
            throw new IllegalArgumentException("metadata has at most " + MAX_ENTRIES + " entries, not " + given.size());
        }
        given.forEach((key, value) -> {
            checkLength("key", key, MAX_KEY_LENGTH);
            checkLength("value", value, MAX_VALUE_LENGTH);
        });
        return Collections.unmodifiableMap(new TreeMap<>(given));
    }

    private static void checkLength(String part, String text, int most) {
        int length = requireNonNull(text, part).codePointCount(0, text.length());
        if (length > most) {
            throw new IllegalArgumentException(
                    "a " + part + " of metadata has at most " + most + " characters, not " + length);
        }
    }

    public static boolean passes(Map<String, String> metadata, Map<String, String> filter) {
        return metadata.entrySet().containsAll(filter.entrySet());
    }

    public static BitWriter write(BitWriter out, Map<String, String> metadata) {
        return out.list(
                List.copyOf(metadata.entrySet()),
                entry -> out.text(entry.getKey()).text(entry.getValue()));
    }

    public static Map<String, String> read(BitReader in) {
        Map<String, String> metadata = new TreeMap<>();
        for (int left = in.count(MAX_ENTRIES, "a count of metadata"); left > 0; left--) {
            metadata.put(in.text(MAX_KEY_LENGTH), in.text(MAX_VALUE_LENGTH));
        }
        return Collections.unmodifiableMap(metadata);
    }
}
