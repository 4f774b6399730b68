package dev.sameworld.bench.rooms;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@Timeout(120)
@EnabledOnOs(OS.LINUX)
class RoomsBenchmarkTest {
    @Test
    void playedRoomsTickAmongSmallIdleOnes() throws Exception {
        RoomsRun.Figures run = RoomsRun.measure(new RoomsRun.Shape(3, 500, false), Duration.ofMillis(250));

        assertThat(run.rooms()).isEqualTo(503);
        assertThat(run.ticksPerSecond()).isPositive();
        assertThat(run.liveHeapMb()).isBetween(4.0, 20.0);
    }
}
