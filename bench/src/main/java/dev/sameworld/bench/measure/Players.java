package dev.sameworld.bench.measure;

import dev.sameworld.Game;
import dev.sameworld.client.Client;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;

/** Many Java clients, driven by one thread. */
public final class Players implements AutoCloseable {
    private static final int JOINING_AT_ONCE = 50;

    public final List<Client> all = new ArrayList<>();

    public void join(Game game, int count, IntFunction<String> urlOfPlayer) {
        for (int first = 0; first < count; first += JOINING_AT_ONCE) {
            List<CompletableFuture<Client>> joins = new ArrayList<>();
            for (int i = first; i < Math.min(count, first + JOINING_AT_ONCE); i++) {
                joins.add(Client.joining(game, urlOfPlayer.apply(i)).joinAsync());
            }
            try {
                joins.forEach(join -> all.add(join.join()));
            } catch (CompletionException e) {
                throw new FailedRun("a player could not join: " + e.getMessage(), e);
            }
        }
    }

    /** Updates every client once a frame, or as often as it can. The condition is asked before each frame. */
    public void playWhile(long frameNanos, BooleanSupplier goOn) {
        while (goOn.getAsBoolean()) {
            long start = System.nanoTime();
            for (Client client : all) {
                client.update();
                if (!client.connected()) {
                    throw new FailedRun("a player lost the connection, so the machine may be too slow for this run");
                }
            }
            LockSupport.parkNanos(start + frameNanos - System.nanoTime());
        }
    }

    /** They all leave. Others may then join. */
    @Override
    public void close() {
        all.forEach(Client::close);
        all.clear();
    }
}
