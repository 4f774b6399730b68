package dev.sameworld.server.internal;

import dev.sameworld.internal.save.Store;
import dev.sameworld.internal.save.Store.Batch;
import dev.sameworld.internal.save.Store.Claim;
import dev.sameworld.internal.save.Store.Reading;
import dev.sameworld.internal.save.Store.RoomKey;
import dev.sameworld.internal.save.StoreFailure;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Hands the lengths of ticks and saves to whoever has asked for them. Until someone has, they go nowhere. */
public final class Timings {
    public interface Listener {
        void ticked(String game, long nanos);

        void saved(long nanos);
    }

    public final LongAdder failedSaves = new LongAdder();
    private volatile @Nullable Listener listener;

    public void tell(Listener interested) {
        listener = interested;
    }

    void ticked(String game, long nanos) {
        Listener interested = listener;
        if (interested != null) {
            interested.ticked(game, nanos);
        }
    }

    private void saved(long startNanos, @Nullable Throwable failure) {
        if (failure instanceof StoreFailure) {
            failedSaves.increment();
        }
        Listener interested = listener;
        if (interested != null) {
            interested.saved(System.nanoTime() - startNanos);
        }
    }

    Store timing(Store store) {
        return new Store() {
            @Override
            public Reading read(RoomKey room, @Nullable String group) {
                return store.read(room, group);
            }

            @Override
            public Claim claim(RoomKey room) {
                return store.claim(room);
            }

            @Override
            public boolean write(RoomKey room, long incarnation, Batch batch) {
                long start = System.nanoTime();
                Throwable failure = null;
                try {
                    return store.write(room, incarnation, batch);
                } catch (StoreFailure e) {
                    failure = e;
                    throw e;
                } finally {
                    saved(start, failure);
                }
            }

            @Override
            public CompletableFuture<Boolean> startWrite(RoomKey room, long incarnation, Batch batch) {
                long start = System.nanoTime();
                return store.startWrite(room, incarnation, batch)
                        .whenComplete((made, failure) -> saved(start, failure));
            }

            @Override
            public void probe() {
                store.probe();
            }
        };
    }
}
