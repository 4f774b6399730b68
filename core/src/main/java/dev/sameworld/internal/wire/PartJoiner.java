package dev.sameworld.internal.wire;

import java.io.ByteArrayOutputStream;
import org.jspecify.annotations.Nullable;

/** Puts PARTs together again. Memory follows the bytes that have come, never the total that a peer announces. */
public final class PartJoiner {
    private final int maxBytes;
    private ByteArrayOutputStream content = new ByteArrayOutputStream(0);
    private long total;

    public PartJoiner(int maxBytes) {
        this.maxBytes = maxBytes;
    }

    public boolean idle() {
        return total == 0;
    }

    /** Reads one part, and returns the section if that completes it. */
    public byte @Nullable [] read(BitReader in) {
        long announced = in.uint();
        if (idle() == (announced == 0)) {
            throw BitReader.malformed(idle() ? "a part continues nothing" : "a part starts before the last has ended");
        }
        if (announced < 0 || announced > maxBytes) {
            throw BitReader.tooLarge("a section's size", announced, maxBytes);
        }
        total += announced;
        byte[] part = in.blob((int) total - content.size());
        content.write(part, 0, part.length);
        if (content.size() < total) {
            return null;
        }
        byte[] section = content.toByteArray();
        content = new ByteArrayOutputStream(0);
        total = 0;
        return section;
    }
}
