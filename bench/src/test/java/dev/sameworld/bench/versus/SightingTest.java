package dev.sameworld.bench.versus;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.bench.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SightingTest {
    private final Workload truth = Workload.openWorld();
    private final double step = truth.side / Workload.POSITION_STEPS;
    private final List<Sighting> view = new ArrayList<>(IntStream.range(0, truth.count)
            .filter(i -> Math.hypot(truth.x[i] - truth.x[0], truth.z[i] - truth.z[0]) <= 60)
            .mapToObj(i -> Sighting.of(truth, i))
            .toList());

    @Test
    void viewMayBeHalfAStepOutAndNoMore() {
        assertThat(faultWithFirstOffBy(0.49 * step, 2 * Math.PI - 0.012, 0)).isEmpty();
        assertThat(faultWithFirstOffBy(0.51 * step, 0, 0)).contains("entity-0");
        assertThat(faultWithFirstOffBy(0, 0.013, 0)).contains("entity-0");
        assertThat(faultWithFirstOffBy(0, 0, -1)).contains("entity-0");
    }

    @Test
    void missingEntityIsNamed() {
        view.remove(0);
        assertThat(fault()).isEqualTo("entity-0 is missing");
    }

    @Test
    void distantEntityIsNamed() {
        view.add(Sighting.of(truth, 1));
        assertThat(fault()).isEqualTo("entity-1 should be out of sight");
    }

    @Test
    void repeatedEntityIsNamed() {
        view.add(view.get(0));
        assertThat(fault()).isEqualTo("entity-0 is there twice");
    }

    private String faultWithFirstOffBy(double z, double yaw, int hp) {
        Sighting at = Sighting.of(truth, 0);
        view.set(0, new Sighting(at.name(), at.kind(), at.hp() + hp, at.x(), at.y(), at.z() + z, at.yaw() + yaw));
        return fault();
    }

    private String fault() {
        return Sighting.fault(view, truth, false).orElse("");
    }
}
