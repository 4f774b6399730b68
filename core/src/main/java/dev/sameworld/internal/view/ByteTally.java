package dev.sameworld.internal.view;

import java.util.IdentityHashMap;

/** What a room's updates were spent on, summed over its views and before Deflate. A room has one only while someone looks. */
public final class ByteTally {
    private final long[] componentBits;

    /** How each of this send's DELTAS sections divides, so that one which many views share is taken apart once. */
    private final IdentityHashMap<byte[], long[]> sections = new IdentityHashMap<>();

    long chunkBytes;
    long noticeBytes;

    public ByteTally(int components) {
        this.componentBits = new long[components];
    }

    public long componentBytes(int component) {
        return componentBits[component] / Byte.SIZE;
    }

    public long chunkBytes() {
        return chunkBytes;
    }

    /** Events, commands and results. */
    public long noticeBytes() {
        return noticeBytes;
    }

    void add(int component, long bits) {
        componentBits[component] += bits;
    }

    void startSend() {
        sections.clear();
    }

    void encoded(byte[] section, long[] bitsByComponent) {
        sections.put(section, bitsByComponent);
    }

    void sent(byte[] section) {
        long[] bits = sections.get(section);
        for (int component = 0; bits != null && component < bits.length; component++) {
            add(component, bits[component]);
        }
    }
}
