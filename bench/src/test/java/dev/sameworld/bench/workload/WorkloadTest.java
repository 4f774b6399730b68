package dev.sameworld.bench.workload;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class WorkloadTest {
    @Test
    void workloadsEndWithTheirPublishedSums() {
        assertThat(sumAfter(1200, Workload.crowd())).isEqualTo(551996.5055882873);
        assertThat(sumAfter(1200, Workload.jerky())).isEqualTo(554266.0983428158);
        assertThat(sumAfter(400, Workload.openWorld())).isEqualTo(21319062.618701432);
    }

    private static double sumAfter(int ticks, Workload workload) {
        for (int tick = 0; tick < ticks; tick++) {
            workload.tick();
        }
        return workload.checksum();
    }
}
