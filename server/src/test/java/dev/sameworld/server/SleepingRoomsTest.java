package dev.sameworld.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Game;
import dev.sameworld.RoomHandle;
import dev.sameworld.Tx;
import dev.sameworld.client.Client;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A room that missed its call would sleep for an hour, and the test would time out. */
class SleepingRoomsTest extends LoopbackFixture {
    record Bell() {}

    private final CompletableFuture<Long> rung = new CompletableFuture<>();
    private final Game game = Game.named("belfry")
            .tickRate(1000)
            .timer(Bell.class, (tx, tower, bell) -> rung.complete(tx.tick()))
            .build();
    private final Server server = start(game);

    @Test
    void timerFiresInItsOwnTickAndNoSooner() {
        long startNanos = System.nanoTime();
        long set = server.open(game, "tower")
                .submit(tx -> {
                    tx.schedule(tx.spawn(), new Bell(), Duration.ofMillis(200));
                    return tx.tick();
                })
                .join();

        assertThat(rung.join()).isEqualTo(set + 200);
        assertThat(Duration.ofNanos(System.nanoTime() - startNanos)).isGreaterThanOrEqualTo(Duration.ofMillis(199));
    }

    @Test
    void noCallIsMissedAsARoomFallsAsleep() {
        RoomHandle room = server.open(game, "tower");

        assertThat(IntStream.range(0, 300).mapToObj(i -> room.submit(Tx::tick).join()))
                .isSorted()
                .doesNotHaveDuplicates();
    }

    @Test
    void joinAndStopWakeARoom() {
        RoomHandle visited = server.open(game, "visited");
        RoomHandle unvisited = server.open(game, "unvisited");
        visited.submit(Tx::tick).join();

        assertThat(joinOnce(Client.joining(game, server.url(game, "visited"))).connected())
                .isTrue();
        server.close();

        assertThat(unvisited.closed()).isDone();
    }
}
