package dev.sameworld.internal.view;

/** What a room's updates were spent on, summed over its views and before Deflate. A room has one only while someone looks. */
public final class ByteTally {
    private final long[] componentBits;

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

    void add(long[] bitsByComponent) {
        for (int component = 0; component < bitsByComponent.length; component++) {
            add(component, bitsByComponent[component]);
        }
    }
}
