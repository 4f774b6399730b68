package dev.sameworld.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.sameworld.Disconnected;
import dev.sameworld.Game;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import org.junit.jupiter.api.Test;

class JoiningInAPoolTest {
    @Test
    void joinDoesNotStarveATransportThatNeedsTheSamePool() {
        ForkJoinPool pool = new ForkJoinPool(1);
        Joining joining = Client.joining(Game.named("plaza").build(), "ws://test/plaza/hall")
                .transport((address, listener) -> {
                    pool.execute(() -> listener.onClose(new Disconnected(Disconnected.Reason.REFUSED, "heard")));
                    return new Transport.Channel() {
                        @Override
                        public void send(byte[] message) {}

                        @Override
                        public void close() {}
                    };
                });

        Throwable outcome = CompletableFuture.supplyAsync(() -> catchThrowable(joining::join), pool)
                .join();
        pool.shutdown();

        assertThat(outcome).hasMessage("heard");
    }
}
