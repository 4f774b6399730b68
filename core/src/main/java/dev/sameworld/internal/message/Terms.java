package dev.sameworld.internal.message;

import dev.sameworld.internal.type.Schema;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Section;
import java.time.Duration;

/** The SCHEMA section: the limits that a client must keep to, and the game's types. */
public record Terms(
        int maxSectionBytes, int maxPendingCommands, Duration inputTimeout, Duration idleTimeout, Schema schema) {
    public byte[] encode() {
        BitWriter out = Section.SCHEMA.start().uint(0).uint(maxSectionBytes).uint(maxPendingCommands);
        schema.write(out.uint(millis(inputTimeout)).uint(millis(idleTimeout)));
        return out.toBytes();
    }

    private static long millis(Duration timeout) {
        return Math.min(Integer.MAX_VALUE, timeout.toMillis());
    }

    public static Terms read(BitReader in) {
        Hello.skipCapabilities(in);
        return new Terms(
                positive(in),
                positive(in),
                Duration.ofMillis(positive(in)),
                Duration.ofMillis(positive(in)),
                Schema.read(in));
    }

    private static int positive(BitReader in) {
        return (int) in.uint(1, Integer.MAX_VALUE, "a limit");
    }
}
