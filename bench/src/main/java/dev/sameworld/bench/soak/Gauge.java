package dev.sameworld.bench.soak;

import java.util.Locale;

/** What must level off, and by how much each may rise whatever its size. */
enum Gauge {
    HEAP("heap", 1 << 20, 256 << 10),
    DIRECT("direct", 1 << 20, 256 << 10),
    /** Its allocator may take direct memory that the JVM does not count. It takes it in large steps. */
    NETTY("netty", 1 << 20, 1 << 20),
    /** All of the process, so with SQLite's and zlib's memory, and that of a compiler that is never quite done. */
    RESIDENT("resident", 1 << 20, 16 << 20),
    THREADS("threads", 1, 4),
    FILES("files", 1, 8),
    /** The keys and values in the save. */
    ROWS("rows", 1 << 10, 4 << 10),
    /** Its file. Pages that have split are merged only when they are mostly empty, so it settles much later than the rows. */
    SAVE("save", 1 << 10, 128 << 10),
    /** SQLite starts its log afresh at 4 MiB, or later if readers are in the way, and the store cuts it back at 8. */
    LOG("log", 1 << 20, 8 << 20);

    final String label;
    final long leastAllowance;
    private final int unit;

    Gauge(String label, int unit, long leastAllowance) {
        this.label = label;
        this.unit = unit;
        this.leastAllowance = leastAllowance;
    }

    boolean followsThePlayers() {
        return this == HEAP || this == FILES;
    }

    String show(double level) {
        return String.format(Locale.ROOT, unit == 1 ? "%.0f" : unit == 1 << 10 ? "%.0f KiB" : "%.2f MiB", level / unit);
    }
}
