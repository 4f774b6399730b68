package dev.sameworld.bench.rails;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(300)
class RailsBenchmarkTest {
    /** A busy machine adds time, but no bytes to a tick or a train. */
    @Test
    void smallNetworkIsQuietAndStreamsItsTrainsCheaply() throws IOException {
        RailsRun.Figures run = RailsRun.measure(400, 1, 10 << 20, stage -> {});

        assertThat(run.entities()).isEqualTo(80_400);
        assertThat(run.idleBytesPerSecond() / run.clientTicksPerSecond() * Railway.TICK_RATE)
                .isBetween(100.0, 2000.0);
        assertThat(run.repairBytesPerTrain()).isBetween(20.0, 50.0);
        assertThat(run.joinBytes()).isBetween(1_000_000L, 3_000_000L);
    }
}
