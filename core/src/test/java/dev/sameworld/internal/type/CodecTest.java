package dev.sameworld.internal.type;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sameworld.Disconnected;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Compression;
import dev.sameworld.internal.wire.Section;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class CodecTest {
    /** Starts off a byte boundary, and checks that the reader stops where the writer did. */
    private static <T> T roundTrip(Consumer<BitWriter> write, Function<BitReader, T> read) {
        BitWriter out = new BitWriter().bits(5, 3);
        write.accept(out);
        BitReader in = new BitReader(out.bits(0xABCD, 16).toBytes());
        in.bits(3);
        T value = read.apply(in);
        assertThat(in.bits(16)).isEqualTo(0xABCD);
        return value;
    }

    @Property(seed = "1")
    void anyTypeAndValueSurvive(@ForAll long seed) {
        RandomValues random = new RandomValues(seed);
        Type type = random.record(3);
        Object value = random.value(type);

        Type received = roundTrip(out -> TypeCodec.write(out, type), TypeCodec::read);

        assertThat(received).isEqualTo(type);
        assertThat(roundTrip(out -> type.write(out, value), received::read)).isEqualTo(value);
    }

    @Property(seed = "1", tries = 500)
    void anyRunOfChangesSurvivesAsDeltas(@ForAll long seed) {
        RandomValues random = new RandomValues(seed);
        Schema.Component component = new Schema.Component("C", 0, 1, random.record(3));
        Baseline[] sides = new Baseline[2];
        Object first = random.value(component.type());
        Arrays.setAll(sides, side -> Baseline.atRest(component, first, 0));

        for (long tick : new long[] {1, 2, 3, 7, 8, 9}) {
            Object value = random.change(component.type(), sides[0].value(component));
            Baseline next = Baseline.atRest(component, value, tick);
            long[] residuals = new long[component.leaves().size()];
            roundTrip(out -> sides[0].stepTo(next, component, residuals, 0, out), in -> {
                sides[1].step(component, tick, residuals, 0, in);
                return sides[1];
            });
            sides[0] = next;

            assertThat(sides[1].value(component)).isEqualTo(value);
        }
    }

    @Property(seed = "1", tries = 20)
    void longListWithHundredsOfEditsCostsAboutTheEdits(@ForAll long seed) {
        Random random = new Random(seed);
        Type type = new SequenceType(SequenceType.Kind.LIST, 10_000, new TextType(20));
        List<String> old = IntStream.range(0, 5000)
                .mapToObj(i -> "passenger " + random.nextInt(50_000))
                .toList();
        List<String> now = new ArrayList<>(old);
        for (int edit = 0; edit < 150; edit++) {
            now.remove(random.nextInt(now.size()));
            now.add(random.nextInt(now.size()), "passenger " + random.nextInt(50_000));
        }
        BitWriter delta = new BitWriter();

        type.writeDelta(delta, old, now);

        assertThat(type.readDelta(new BitReader(delta.toBytes()), old)).isEqualTo(now);
        assertThat(delta.byteLength()).isLessThan(150 * 30);
    }

    @Test
    void itemsThatShareAHashAreMatchedWithoutComparingEachPair() {
        int[] reads = {0};
        Type number = new IntegerType(false, 0, Integer.MAX_VALUE);
        Type type = new SequenceType(SequenceType.Kind.LIST, 10_000, SequenceType.entry(number, number));
        List<Object> old = new ArrayList<>();
        for (long i = 0; i < 4000; i++) {
            long[] fields = {i, 31 * (4000 - i)};
            old.add(new AbstractList<Long>() {
                @Override
                public Long get(int field) {
                    reads[0]++;
                    return fields[field];
                }

                @Override
                public int size() {
                    return fields.length;
                }
            });
        }
        List<Object> reversed = new ArrayList<>(old);
        Collections.reverse(reversed);

        type.writeDelta(new BitWriter(), old, reversed);

        assertThat(reads[0]).isLessThan(200 * old.size());
    }

    @Property(seed = "1")
    void steppedNumberArrivesWithinHalfAStep(@ForAll long seed) {
        Random random = new Random(seed);
        double step = List.of(0.01, 0.3, 1.0 / 128, 7.0, 512.0 / 65_535).get(random.nextInt(5));
        RealType type = new RealType(true, step, -1000, 1000);
        double number = random.nextInt(9) == 0 ? 1000 : random.nextDouble(-1000, 1000);

        assertThat(type.fromWire(roundTrip(out -> type.write(out, type.toWire(number)), type::read)))
                .isCloseTo(number, within(step / 2 + 1e-12))
                .isBetween(-1000.0, 1000.0);
    }

    @Test
    void typeThatNestsTooDeepIsTooLargeAndNotAStackOverflow() {
        BitWriter lists = new BitWriter();
        IntStream.range(0, 100_000).forEach(i -> lists.octet(12).uint(1));

        assertThatThrownBy(() -> TypeCodec.read(new BitReader(lists.toBytes())))
                .isInstanceOfSatisfying(
                        Disconnected.class, why -> assertThat(why.reason()).isEqualTo(Disconnected.Reason.TOO_LARGE));
    }

    @Test
    void compressedDataCannotInflatePastWhatItStates() {
        BitReader honest = new BitReader(Compression.shrink(new byte[1 << 20]));
        Section.read(honest);
        honest.uint();
        byte[] bomb = new BitWriter().uint(100).raw(honest.rest()).toBytes();

        assertThatThrownBy(() -> Compression.inflate(new BitReader(bomb), 1000))
                .hasMessageContaining("does not have the length");
        assertThatThrownBy(() -> Compression.inflate(new BitReader(bomb), 99))
                .hasMessageContaining("over the limit of 99");
    }
}
