package dev.sameworld.bench.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class JudgeTest {
    private static final Map<Gauge, Long> USUAL = Map.of(
            Gauge.HEAP, 25L << 20,
            Gauge.DIRECT, 1L << 20,
            Gauge.NETTY, 2L << 20,
            Gauge.RESIDENT, 200L << 20,
            Gauge.THREADS, 80L,
            Gauge.FILES, 600L,
            Gauge.ROWS, 400L << 10,
            Gauge.SAVE, 1L << 20,
            Gauge.LOG, 4L << 20);

    /** 80 samples, in which one gauge is this many times its usual level, give or take 1%. */
    private static List<Sample> run(Gauge gauge, int players, IntToDoubleFunction times) {
        Random noise = new Random(1);
        return IntStream.range(0, 80)
                .mapToObj(i -> {
                    Map<Gauge, Long> levels = new EnumMap<>(USUAL);
                    levels.put(
                            gauge,
                            Math.round(USUAL.get(gauge) * times.applyAsDouble(i) * noise.nextDouble(0.99, 1.01)));
                    return new Sample(levels, 100, players, i, "PARANOID", 0);
                })
                .toList();
    }

    @ParameterizedTest
    @EnumSource
    void steadyGrowthOfAnyGaugeFailsByName(Gauge gauge) {
        assertThat(Judge.ofTheRun(run(gauge, 500, i -> 1 + i / 15.0), 500))
                .singleElement()
                .asString()
                .startsWith(gauge.label + " went from");
    }

    @Test
    void heapThatGrowsByATenthInTheWholeRunFails() {
        assertThat(Judge.ofTheRun(run(Gauge.HEAP, 500, i -> 1 + i / 800.0), 500))
                .hasSize(1);
    }

    @Test
    void growthThatBeginsLateFails() {
        assertThat(Judge.ofTheRun(run(Gauge.FILES, 500, i -> Math.max(1, i / 60.0)), 500))
                .hasSize(1);
    }

    @Test
    void warmingUpAndAFewBusyMomentsPass() {
        assertThat(Judge.ofTheRun(run(Gauge.HEAP, 500, i -> i < 20 ? i / 20.0 : i > 75 ? 2 : 1), 500))
                .isEmpty();
    }

    @Test
    void morePlayersExcuseMoreFilesButNotALargerSave() {
        assertThat(Judge.ofTheRun(withATenthMoreOfBoth(Gauge.FILES), 500)).isEmpty();
        assertThat(Judge.ofTheRun(withATenthMoreOfBoth(Gauge.ROWS), 500)).hasSize(1);
    }

    private static List<Sample> withATenthMoreOfBoth(Gauge gauge) {
        return Stream.concat(
                        run(gauge, 450, i -> 1).stream().limit(40),
                        run(gauge, 495, i -> 1.1).stream().limit(40))
                .toList();
    }

    @Test
    void serverThatFewGetIntoFails() {
        assertThat(Judge.ofTheRun(run(Gauge.HEAP, 300, i -> 1), 500))
                .containsExactly("only 300 of 500 clients had a seat");
    }

    @Test
    void endFailsOnALeakOnWeakDetectionAndOnWhatStays() {
        assertThat(Judge.ofTheEnd(new Sample(USUAL, 2, 0, 9, "PARANOID", 0))).isEmpty();
        assertThat(List.of(
                        new Sample(USUAL, 2, 0, 9, "PARANOID", 1),
                        new Sample(USUAL, 2, 0, 9, "SIMPLE", 0),
                        new Sample(USUAL, 3, 0, 9, "PARANOID", 0),
                        new Sample(USUAL, 2, 1, 9, "PARANOID", 0)))
                .allSatisfy(last -> assertThat(Judge.ofTheEnd(last)).hasSize(1));
    }
}
