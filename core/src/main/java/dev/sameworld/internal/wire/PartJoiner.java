package dev.sameworld.internal.wire;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Puts PARTs together again. Memory follows the bytes that have come, never the total that a peer announces. */
public final class PartJoiner {
    private final int maxBytes;
    private final String setting;
    private byte[] content = new byte[0];
    private int filled;
    private long total;

    public PartJoiner(int maxBytes) {
        this(maxBytes, "");
    }

    /** For a limit that has a setting, as {@link Bounds} cites it. */
    public PartJoiner(int maxBytes, String setting) {
        this.maxBytes = maxBytes;
        this.setting = setting;
    }

    public int heldBytes() {
        return content.length;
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
            throw BitReader.tooLarge("a section's size", announced, maxBytes, setting);
        }
        total += announced;
        byte[] part = in.blob((int) total - filled);
        if (filled + part.length > content.length) {
            content = Arrays.copyOf(content, (int) Math.min(total, 3L * (filled + part.length) / 2));
        }
        System.arraycopy(part, 0, content, filled, part.length);
        filled += part.length;
        if (filled < total) {
            return null;
        }
        byte[] section = content;
        content = new byte[0];
        filled = 0;
        total = 0;
        return section;
    }
}
