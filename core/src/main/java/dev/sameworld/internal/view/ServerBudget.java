package dev.sameworld.internal.view;

/**
 * The bytes that a whole server may send. Each client earns an equal share, and what it leaves unused goes to a pool for
 * the rest. Any thread may use it.
 */
public final class ServerBudget {
    /** The pool holds this much of a second's bytes, which bounds a burst after a quiet spell. */
    private static final double POOL_SECONDS = 0.1;

    private final long bytesPerSecond;
    private int clients;
    private double pool;

    public ServerBudget(long bytesPerSecond) {
        this.bytesPerSecond = bytesPerSecond;
    }

    boolean unlimited() {
        return bytesPerSecond == Long.MAX_VALUE;
    }

    synchronized void countClients(int more) {
        clients += more;
    }

    synchronized double sharePerSecond() {
        return (double) bytesPerSecond / Math.max(1, clients);
    }

    /** Adds to the pool, and returns what it then holds. */
    synchronized double give(double bytes) {
        pool = Math.min(bytesPerSecond * POOL_SECONDS, pool + bytes);
        return pool;
    }

    /** Returns how much the pool could give. */
    synchronized double take(double bytes) {
        double taken = Math.min(pool, bytes);
        pool -= taken;
        return taken;
    }
}
