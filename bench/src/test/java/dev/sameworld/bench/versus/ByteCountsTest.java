package dev.sameworld.bench.versus;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.bench.workload.Workload;
import dev.sameworld.testkit.TestClient;
import dev.sameworld.testkit.TestRoom;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In virtual time, since on a real clock pings fall in other ticks, and each answer holds the microseconds that it waited. */
class ByteCountsTest {
    /** A change to the wire format changes these counts, and nothing else should. */
    @ParameterizedTest
    @CsvSource({"CROWD, 1, 54212", "JERKY, 1, 50928", "OPEN_WORLD, 20, 13579"})
    void hundredTicksTakeExactlyTheseBytes(Scenario scenario, int clients, long bytes) {
        assertThat(bytesOf(scenario, clients, 100)).isEqualTo(bytes);
    }

    /** The messages to all the clients in a first window, without WebSocket framing. */
    static long bytesOf(Scenario scenario, int clientCount, int ticks) {
        AtomicBoolean moving = new AtomicBoolean();
        Wanderers wanderers = new Wanderers(scenario, moving::get);
        TestRoom room = TestRoom.of(wanderers.game);
        List<TestClient> clients = IntStream.range(0, clientCount)
                .mapToObj(i -> room.join("player-" + i))
                .toList();
        moving.set(true);
        room.tick(Side.LEAD_TICKS);
        long before = received(clients);
        room.tick(ticks);
        long bytes = received(clients) - before;

        moving.set(false);
        room.settle();
        Workload truth = wanderers.workload;
        assertThat(Sighting.fault(wanderers.sightings(clients.get(0).replica()), truth, scenario.seesAll()))
                .isEmpty();
        return bytes;
    }

    private static long received(List<TestClient> clients) {
        return clients.stream().mapToLong(TestClient::bytesReceived).sum();
    }
}
