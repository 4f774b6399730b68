package dev.sameworld.internal.form;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Angle;
import dev.sameworld.Entity;
import dev.sameworld.MaxLength;
import dev.sameworld.Range;
import dev.sameworld.Step;
import dev.sameworld.internal.type.FieldError;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class ShortcutsTest {
    enum Kind {
        A,
        B
    }

    record Inner(@Range(min = 0, max = 9) int digit) {}

    record Sample(
            boolean flag,
            byte tiny,
            @Range(min = -5, max = 5) int count,
            long big,
            float plain,
            @Step(0.01) double stepped,
            @Range(min = 0, max = 1) float share,
            @Angle(steps = 256) float angle,
            Double boxed,
            Kind kind,
            Entity entity,
            @MaxLength(3) String text,
            Inner inner,
            List<Inner> list) {}

    private static final double[] REALS = {
        0, -0.0, 0.5, 1, 1.5, -1, 1e12, 2.9e12, 1e300, Double.NaN, Double.POSITIVE_INFINITY
    };
    private static final long[] WHOLES = {0, 5, 6, -5, -6, Long.MAX_VALUE, Long.MAX_VALUE - 1};

    private final Random random = new Random(7);

    @Test
    void quickPathAgreesWithThePlainOne() {
        Form plain = new FormCatalog().formOf(Sample.class);
        Form quick = new FormCatalog().formOf(Sample.class);
        Sample stored = (Sample) plain.freeze(
                new Sample(true, (byte) 0, 0, 0, 0, 0, 0, 0, 0.0, Kind.A, Entity.NONE, "", new Inner(1), List.of()));
        int accepted = 0;

        for (int i = 0; i < RecordForm.WRITES_BEFORE_SHORTCUTS + 30_000; i++) {
            Sample earlier = stored;
            Sample value = vary(earlier);
            Object outcome = outcome(() -> plain.freeze(value));
            assertThat(outcome(() -> quick.refreeze(value, earlier))).isEqualTo(outcome);
            if (outcome instanceof Sample frozen) {
                assertThat(quick.same(earlier, frozen)).isEqualTo(earlier.equals(frozen));
                stored = frozen;
                accepted++;
            }
        }

        assertThat(accepted).isBetween(10_000, 28_000);
    }

    private static Object outcome(Supplier<Object> freeze) {
        try {
            return freeze.get();
        } catch (FieldError e) {
            return e.getMessage();
        }
    }

    private Sample vary(Sample was) {
        double real = REALS[random.nextInt(REALS.length)];
        long whole = WHOLES[random.nextInt(WHOLES.length)];
        boolean absent = random.nextBoolean();
        int field = random.nextInt(15);
        return new Sample(
                field == 0 ? absent : was.flag(),
                field == 1 ? (byte) whole : was.tiny(),
                field == 2 ? (int) whole : was.count(),
                field == 3 ? whole : was.big(),
                field == 4 ? (float) real : was.plain(),
                field == 5 ? real : was.stepped(),
                field == 6 ? (float) real : was.share(),
                field == 7 ? (float) real : was.angle(),
                field == 8 ? (Double) real : was.boxed(),
                field == 9 ? (absent ? null : Kind.B) : was.kind(),
                field == 10 ? (absent ? null : new Entity(random.nextInt(3))) : was.entity(),
                field == 11 ? (absent ? "long" : "ok") : was.text(),
                field == 12 ? new Inner((int) whole) : was.inner(),
                field == 13 ? List.of(new Inner((int) whole)) : was.list());
    }
}
