package dev.sameworld.bench.versus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.sameworld.bench.measure.FailedRun;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

@Timeout(180)
class ClientsBenchmarkTest {
    private static final int ENTITIES = 1000;

    @Test
    void javaReadsTheCrowdWithNoGarbage() {
        ClientCosts costs = JavaWatcher.measure(new WatchedCrowd.Plan(5, 20, 10));

        assertThat(costs.readoutBytes()).isLessThan(ENTITIES);
        assertThat(costs.eachBytes()).isGreaterThan(ENTITIES);
    }

    /** Only code that has been optimised keeps its numbers off the heap, so this needs its warm-up. */
    @Test
    @Tag("long")
    @EnabledIfEnvironmentVariable(named = "CHROMIUM", matches = ".+")
    void chromiumReadsTheCrowdWithNoGarbage() throws Exception {
        ClientCosts costs = ChromiumWatcher.measure(System.getenv("CHROMIUM"), new WatchedCrowd.Plan(120, 60, 20));

        assertThat(costs.readoutBytes()).isLessThan(ENTITIES);
        assertThat(costs.eachBytes()).isGreaterThan(ENTITIES);
    }

    @Test
    void aBrowserThatDoesNotRunIsNamed() {
        assertThatExceptionOfType(FailedRun.class)
                .isThrownBy(() -> ChromiumWatcher.measure("no-such-browser", new WatchedCrowd.Plan(1, 1, 1)))
                .withMessageStartingWith("no-such-browser does not run");
    }
}
