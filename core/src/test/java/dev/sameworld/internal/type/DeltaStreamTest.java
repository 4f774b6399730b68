package dev.sameworld.internal.type;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.sameworld.Disconnected;
import dev.sameworld.internal.delta.DeltaReader;
import dev.sameworld.internal.delta.DeltaStream;
import dev.sameworld.internal.delta.DeltaWriter;
import dev.sameworld.internal.delta.Rows;
import dev.sameworld.internal.game.ValueType;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Section;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Sections of any types and entities, through the writer and the reader. */
class DeltaStreamTest {
    private static final int ENTITIES = 12;

    /** A client that has every component of every entity. Their ids are ten times their places, plus one. */
    private static final class Client implements DeltaReader.View {
        final Schema schema;
        final Baseline[][] baselines;
        long tick;

        Client(Schema schema, Baseline[][] first) {
            this.schema = schema;
            this.baselines = new Baseline[first.length][ENTITIES];
            for (int index = 0; index < first.length; index++) {
                Schema.Component component = schema.components().get(index);
                Baseline[] column = first[index];
                Arrays.setAll(baselines[index], place -> Baseline.atRest(component, column[place].value(component), 0));
            }
        }

        @Override
        public int size() {
            return ENTITIES;
        }

        @Override
        public long idAt(int place) {
            return 10L * place + 1;
        }

        @Override
        public boolean has(long id, int component) {
            return true;
        }

        @Override
        public void change(long id, int index, long[] residuals, int first, BitReader deltas) {
            baselines[index][(int) id / 10].step(schema.components().get(index), tick, residuals, first, deltas);
        }
    }

    private static final class Room {
        final Random random;
        final RandomValues values;
        final Schema schema;
        final Baseline[][] baselines = new Baseline[3][ENTITIES];
        DeltaStream stream = new DeltaStream();

        Room(long seed) {
            random = new Random(seed);
            values = new RandomValues(seed);
            List<Schema.Component> components = new ArrayList<>();
            for (Baseline[] column : baselines) {
                Schema.Component component = new Schema.Component("C" + components.size(), 0, 1, values.record(2));
                components.add(component);
                Arrays.setAll(column, place -> Baseline.atRest(component, values.value(component.type()), 0));
            }
            schema = new Schema(
                    "g",
                    20,
                    1,
                    components,
                    List.of(),
                    List.of(),
                    List.of(),
                    List.of(),
                    List.of(),
                    null,
                    null,
                    List.of());
        }

        byte[] section(long tick) {
            // A copy that is written to and thrown away must leave the stream as it was.
            if (random.nextBoolean()) {
                write(
                        stream.copy(),
                        tick,
                        Arrays.stream(baselines).map(Baseline[]::clone).toArray(Baseline[][]::new));
            }
            stream = random.nextInt(8) == 0 ? new DeltaStream() : random.nextBoolean() ? stream.copy() : stream;
            return write(stream, tick, baselines);
        }

        private byte[] write(DeltaStream to, long tick, Baseline[][] columns) {
            DeltaWriter out = new DeltaWriter(to, false);
            BitWriter plain = new BitWriter();
            int oneIn = 1 + random.nextInt(3);
            for (int index = 0; index < columns.length; index++) {
                Schema.Component component = schema.components().get(index);
                int leaves = component.leaves().size();
                long[] residuals = new long[ENTITIES * leaves];
                Rows rows = new Rows();
                for (int place = 0; place < ENTITIES; place++) {
                    Baseline last = columns[index][place];
                    Baseline next =
                            Baseline.atRest(component, values.change(component.type(), last.value(component)), tick);
                    if (random.nextInt(oneIn) == 0 && last.stepTo(next, component, residuals, place * leaves, plain)) {
                        columns[index][place] = next;
                        rows.add(10L * place + 1, place, place);
                    }
                }
                if (rows.size() > 0) {
                    out.write(index, leaves, rows, residuals);
                }
            }
            return BitWriter.join(out.finish(), plain.toBytes());
        }
    }

    private static BitReader read(DeltaReader reader, byte[] message) {
        BitReader in = new BitReader(message);
        assertThat(Section.read(in)).isEqualTo(Section.DELTAS);
        reader.startUpdate();
        reader.read(in);
        in.pad();
        return in;
    }

    @Property(seed = "1", tries = 100)
    void anyRunOfSectionsArrivesAndEachEndsWhereItWasEndedWhateverFollows(@ForAll long seed) {
        Room room = new Room(seed);
        Client client = new Client(room.schema, room.baselines);
        DeltaReader reader = new DeltaReader(room.schema, client);

        for (client.tick = 1; client.tick < 12; client.tick += 1 + room.random.nextInt(4) / 3) {
            byte[] following = new byte[room.random.nextInt(5)];
            Arrays.fill(following, (byte) -room.random.nextInt(2));

            assertThat(read(reader, BitWriter.join(room.section(client.tick), following))
                            .rest())
                    .isEqualTo(following);

            for (int index = 0; index < client.baselines.length; index++) {
                Schema.Component component = room.schema.components().get(index);
                assertThat(Arrays.stream(client.baselines[index])
                                .map(each -> each.value(component))
                                .toList())
                        .isEqualTo(Arrays.stream(room.baselines[index])
                                .map(each -> each.value(component))
                                .toList());
            }
        }
    }

    @Property(seed = "1", tries = 200)
    void sectionThatIsCutShortOrDamagedIsMalformedOrReadAsSomeOther(@ForAll long seed) {
        Room room = new Room(seed);
        Baseline[][] first = new Client(room.schema, room.baselines).baselines;
        byte[] section = room.section(1);
        byte[] damaged = section.clone();
        damaged[room.random.nextInt(damaged.length)] ^= (byte) (1 + room.random.nextInt(127));
        Function<byte[], Throwable> failure = message ->
                catchThrowable(() -> read(new DeltaReader(room.schema, new Client(room.schema, first)), message));

        assertThat(failure.apply(Arrays.copyOf(section, section.length - 1))).isInstanceOf(Disconnected.class);
        assertThat(failure.apply(damaged)).matches(thrown -> thrown == null || thrown instanceof Disconnected);
    }

    @Property(seed = "1")
    void gameValuesGiveTheSameBaselineWithAndWithoutAWireValue(@ForAll long seed) {
        RandomValues random = new RandomValues(seed);
        Schema.Component component = new Schema.Component("C", 0, 1, random.record(3));
        ValueType type = ValueType.dynamic("C", component.type());
        Object value = type.freeze(type.fromWire(random.value(component.type())));

        assertThat(type.leafReader().atRest(component, value, 0).value(component))
                .isEqualTo(type.toWire(value));
    }
}
