package dev.sameworld.bench.rails;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.client.Simulator;
import dev.sameworld.testkit.TestClient;
import dev.sameworld.testkit.TestRoom;
import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(300)
class RailsBenchmarkTest {
    @Test
    void smallNetworkIsQuietAndStreamsItsTrainsCheaply() {
        TestRoom room = TestRoom.of(new Railway()
                .game.toBuilder()
                        .onCreate(tx -> Network.build(tx, RailsRun.CORRUPTED_TRAINS))
                        .build());
        TestClient ann = room.join("ann");
        room.advanceUntil(() -> ann.simulator().stepsBehind() <= 1);
        assertThat(ann.replica().entities()).hasSize(60_300);
        assertThat(ann.bytesReceived()).isBetween(750_000L, 2_250_000L);
        assertThat(bytesIn(Railway.TICK_RATE, room, ann)).isBetween(100L, 2000L);
        assertThat(ann.simulator().state()).isEqualTo(Simulator.State.IN_STEP);

        ann.await(ann.send(new Railway.SetCrowd(0)));
        ann.replica().entities(Railway.Train.class).forEach(train -> RailsRun.corrupt(ann, train));
        room.advanceUntil(() -> ann.simulator().state() == Simulator.State.STREAMING);
        room.tick(RailsRun.SWEEP_STEPS);

        assertThat(bytesIn(RailsRun.SWEEP_STEPS, room, ann) / RailsRun.CORRUPTED_TRAINS)
                .isBetween(20L, 50L);
        ann.await(ann.send(new Railway.SetSpeed(0)));
        assertThat(Railway.checksum(ann.replica())).isEqualTo(Railway.checksum(room.world()));
    }

    private static long bytesIn(int ticks, TestRoom room, TestClient client) {
        long before = client.bytesReceived();
        room.tick(ticks);
        return client.bytesReceived() - before;
    }

    /** A busy machine adds time, but no bytes to a tick or a train. */
    @Test
    @Tag("long")
    void benchmarkFindsTheSameBetweenTwoProcesses() throws IOException {
        RailsRun.Figures run = RailsRun.measure(400, 1, 10 << 20, stage -> {});

        assertThat(run.entities()).isEqualTo(80_400);
        assertThat(run.idleBytesPerMessage() * Railway.TICK_RATE).isBetween(100.0, 2000.0);
        assertThat(run.repairBytesPerTrain()).isBetween(20.0, 50.0);
        assertThat(run.joinBytes()).isBetween(1_000_000L, 3_000_000L);
    }
}
