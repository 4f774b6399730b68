package dev.sameworld.server.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.internal.game.Ticks;
import org.junit.jupiter.api.Test;

class PaceTest {
    private static final long MILLIS = 1_000_000;

    @Test
    void latenessNeverAddsUp() {
        Pace pace = new Pace(new Ticks(60), 0);
        long now = 0;

        for (int tick = 0; tick < 60 * 3600; tick++) {
            now += 3 * MILLIS;
            now += pace.nanosUntilNext(now);
        }

        assertThat(now).isEqualTo(3_600_000 * MILLIS);
    }

    @Test
    void shortPauseIsMadeUp() {
        Pace pace = new Pace(new Ticks(20), 0);

        assertThat(pace.nanosUntilNext(120 * MILLIS)).isZero();
        assertThat(pace.nanosUntilNext(121 * MILLIS)).isZero();
        assertThat(pace.nanosUntilNext(122 * MILLIS)).isEqualTo(28 * MILLIS);
    }

    @Test
    void sleeperTakesUpItsOldSchedule() {
        Pace pace = new Pace(new Ticks(20), 0);
        assertThat(pace.nanosUntilNext(0)).isEqualTo(50 * MILLIS);
        assertThat(pace.nanosUntil(99, 0)).isEqualTo(5000 * MILLIS);

        assertThat(pace.passOverdue(99, 1010 * MILLIS)).isEqualTo(20);
        assertThat(pace.nanosUntil(0, 1010 * MILLIS)).isEqualTo(40 * MILLIS);

        assertThat(pace.passOverdue(79, 5200 * MILLIS)).isEqualTo(79);
        assertThat(pace.nanosUntil(0, 5200 * MILLIS)).isZero();
    }

    @Test
    void longPauseIsSkipped() {
        Pace pace = new Pace(new Ticks(20), 0);

        assertThat(pace.nanosUntilNext(5000 * MILLIS)).isZero();
        assertThat(pace.nanosUntilNext(5001 * MILLIS)).isEqualTo(49 * MILLIS);
    }
}
