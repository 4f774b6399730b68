package dev.sameworld.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Game;
import dev.sameworld.RoomHandle;
import dev.sameworld.Tx;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** How long a tick may take, and how many threads may be stuck in ticks. */
@Tag("edges")
class HangEdgesTest extends HangFixture {
    /** Load can make the watchdog late and never early, so a late one has another try. */
    @Test
    @Tag("long")
    void tickLastsUpToItsLimit() {
        serve(Yard.GAME);
        Duration taken;
        do {
            RoomHandle room = server.open(game, "room" + System.nanoTime());
            // Not the tick that opens it, which has longer.
            room.submit(Tx::tick).join();
            long before = room.submit(tx -> {
                        tx.async(() -> 0, (later, outcome) -> hang());
                        return System.nanoTime();
                    })
                    .join();
            room.closed().join();
            taken = Duration.ofNanos(System.nanoTime() - before);
            assertThat(taken).isGreaterThan(Duration.ofSeconds(10));
        } while (taken.toMillis() > 10_700);

        assertThat(get("/api/status").at("/hangs/0").toString()).contains("HangFixture.hang");
    }

    @Test
    void roomStaysClosedOnceThreeThreadsAreStuckInIt() {
        Game hanging = Yard.GAME.toBuilder()
                .system("hang", tx -> {
                    // Not in the tick that opens it, which has longer.
                    if (tx.tick() > 1) {
                        hang();
                    }
                })
                .build();
        serve(hanging, builder -> builder.tickTimeout(Duration.ofMillis(300)));

        for (int opening = 0; opening < 3; opening++) {
            server.open(game, "lobby");
            hung.acquireUninterruptibly();
            waitUntil(() -> server.rooms(game).isEmpty());
        }

        assertThatThrownBy(() -> enter("ann")).hasMessageContaining("keeps hanging");
    }

    @Test
    void healthFailsWhileEightThreadsAreStuck() {
        Game hanging = Yard.GAME.toBuilder().onCreate(tx -> hang()).build();
        serve(hanging, builder -> builder.threads(8).tickTimeout(Duration.ofMillis(100)));

        hangRooms(0, 7);
        assertThat(call("GET", "/health", "").status()).isEqualTo(200);

        hangRooms(7, 8);
        call("GET", "/health", "").isError(503, "8 threads are stuck");

        gate.release();
        waitUntil(() -> call("GET", "/health", "").status() == 200);
    }

    private void hangRooms(int from, int to) {
        List<RoomHandle> rooms = IntStream.range(from, to)
                .mapToObj(i -> server.open(game, "room" + i))
                .toList();
        hung.acquireUninterruptibly(rooms.size());
        rooms.forEach(room -> room.closed().join());
    }
}
