package dev.sameworld.internal.wire;

/** Cuts one large section into PARTs. */
public final class PartCutter {
    /** The most that a part adds to its content. */
    public static final int OVERHEAD_BYTES = 11;

    private final byte[] section;
    private int sent;

    public PartCutter(byte[] section) {
        this.section = section;
    }

    /** Writes the next part, and returns whether it was the last. */
    public boolean writeNext(BitWriter out, int maxContentBytes) {
        int length = Math.min(maxContentBytes, section.length - sent);
        Section.PART.start(out).uint(sent == 0 ? section.length : 0).blob(section, sent, length);
        sent += length;
        return sent == section.length;
    }
}
