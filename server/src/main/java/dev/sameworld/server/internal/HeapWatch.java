package dev.sameworld.server.internal;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Says whether the heap is nearly full. What rooms, entities and views take depends on the game, so no count of them could tell.
 * Any thread may ask.
 */
final class HeapWatch {
    private static final Logger LOG = LoggerFactory.getLogger("dev.sameworld");
    private static final long FRESH_NANOS = TimeUnit.MILLISECONDS.toNanos(2);
    private static final long LEAST_REST_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final long WARNING_GAP_NANOS = TimeUnit.MINUTES.toNanos(1);

    /** So the collections that this asks for take a twentieth of the time at most. */
    private static final int REST_FOR_A_COLLECTION = 20;

    private final Runtime runtime = Runtime.getRuntime();
    private volatile long staleNanos = System.nanoTime();
    private volatile boolean over;
    private long nextCollectionNanos = System.nanoTime();
    private long nextWarningNanos = System.nanoTime();

    boolean isOver(int percent) {
        return percent < 100 && (System.nanoTime() - staleNanos < 0 ? over : look(percent));
    }

    private synchronized boolean look(int percent) {
        over = seemsOver(percent);
        long start = System.nanoTime();
        if (over && start - nextCollectionNanos >= 0) {
            // Only a collection tells garbage from the rest, and a server that turns everyone away would never come to
            // one.
            runtime.gc();
            long end = System.nanoTime();
            nextCollectionNanos = end + Math.max(LEAST_REST_NANOS, REST_FOR_A_COLLECTION * (end - start));
            over = seemsOver(percent);
            if (over && end - nextWarningNanos >= 0) {
                nextWarningNanos = end + WARNING_GAP_NANOS;
                LOG.warn(
                        "{} of the heap's {} MB are in use, so clients can add no connection, player, room or entity"
                                + " (maxHeapPercent is {}). Give the JVM more with -Xmx",
                        usedBytes() >> 20,
                        runtime.maxMemory() >> 20,
                        percent);
            }
        }
        staleNanos = System.nanoTime() + FRESH_NANOS;
        return over;
    }

    /** Most servers never pass the first test, and so do not load the JVM's management classes. */
    private boolean seemsOver(int percent) {
        return usedBytes() > runtime.maxMemory() / 200 * percent
                && ManagementFactory.getMemoryPoolMXBeans().stream().anyMatch(pool -> isOver(pool, percent));
    }

    private long usedBytes() {
        return runtime.totalMemory() - runtime.freeMemory();
    }

    /** The pools of young objects, which fill all the time, are those that take no threshold. */
    private static boolean isOver(MemoryPoolMXBean pool, int percent) {
        if (pool.getType() != MemoryType.HEAP || !pool.isUsageThresholdSupported()) {
            return false;
        }
        MemoryUsage usage = pool.getUsage();
        return usage.getMax() > 0 && usage.getUsed() > usage.getMax() / 100 * percent;
    }
}
