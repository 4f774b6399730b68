package dev.sameworld.internal.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.util.DoubleSummaryStatistics;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class StepRandomTest {
    private final Random random = new StepRandom(1);

    private static DoubleSummaryStatistics of(DoubleSupplier draw) {
        return DoubleStream.generate(draw).limit(20_000).summaryStatistics();
    }

    @Test
    void wholeNumbersFillTheirRangeEvenly() {
        int[] counts = new int[6];
        random.ints(60_000, -2, 4).forEach(face -> counts[face + 2]++);

        for (int count : counts) {
            assertThat(count).isCloseTo(10_000, within(400));
        }
        assertThat(random.nextLong(1)).isZero();
        assertThat(of(() -> random.nextLong(Long.MIN_VALUE, Long.MAX_VALUE)).getAverage())
                .isCloseTo(0, within(2e17));
        assertThat(of(() -> random.nextInt(Integer.MIN_VALUE, Integer.MAX_VALUE))
                        .getMax())
                .isGreaterThan(2e9);
    }

    @Test
    void realsStayInRangesHoweverNarrowOrWide() {
        assertThat(of(() -> random.nextFloat(Math.nextDown(-1f), -1)).getMax()).isEqualTo(Math.nextDown(-1f));
        assertThat(random.doubles(100, Math.nextDown(-1.0), -1)).containsOnly(Math.nextDown(-1.0));
        assertThat(random.doubles(-Double.MAX_VALUE, Double.MAX_VALUE).limit(100))
                .doesNotHaveDuplicates()
                .allMatch(Double::isFinite);
        assertThat(of(() -> random.nextDouble(2, 4)).getAverage()).isCloseTo(3, within(0.02));
    }

    @Test
    void distributionsHaveTheirMoments() {
        assertThat(of(random::nextExponential).getAverage()).isCloseTo(1, within(0.03));
        assertThat(of(() -> Math.pow(random.nextGaussian(5, 2) - 5, 2)).getAverage())
                .isCloseTo(4, within(0.15));
    }

    @Test
    void emptyRangesAreRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> random.nextInt(3, 3));
        assertThatIllegalArgumentException().isThrownBy(() -> random.nextFloat(Float.NaN));
        assertThatIllegalArgumentException().isThrownBy(() -> random.doubles(0, Double.POSITIVE_INFINITY));
        assertThatIllegalArgumentException().isThrownBy(() -> random.longs(-1, 0, 5));
        assertThatIllegalArgumentException().isThrownBy(() -> random.nextGaussian(0, -1));
    }
}
