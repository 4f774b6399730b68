package dev.sameworld.internal.room;

import org.jspecify.annotations.Nullable;

/**
 * Work for a peer that waits in a pool's queue. Once the peer has gone, the {@link Buffers} no longer count what the work holds, so it
 * must let go of that, however long the threads are held up. Any thread may use it.
 */
public final class Abandonable implements Runnable {
    private volatile @Nullable Runnable work;

    public Abandonable(Runnable work) {
        this.work = work;
    }

    /** Work that has begun goes on. */
    public void abandon() {
        work = null;
    }

    @Override
    public void run() {
        Runnable wanted = work;
        work = null;
        if (wanted != null) {
            wanted.run();
        }
    }
}
