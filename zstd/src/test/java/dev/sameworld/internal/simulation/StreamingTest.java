package dev.sameworld.internal.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Tx;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.room.Room;
import dev.sameworld.internal.room.RoomProbe;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.world.ChangeLog;
import dev.sameworld.internal.world.WorldState;
import dev.sameworld.testkit.TestRoom;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

class StreamingTest {
    private static final Plan PLAN = GameDefinition.of(Station.GAME).simulation();
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    /** Medians over the slices, in processor time. */
    record Cost(long bytes, long writeMicros, long readMicros) {}

    private static List<WorldState> history(Consumer<Tx> setUp, int ticks) {
        TestRoom room = TestRoom.of(Station.GAME);
        room.run(setUp);
        List<WorldState> states = new ArrayList<>();
        for (int tick = 0; tick <= ticks; tick++) {
            states.add(new RoomProbe((Room) room.handle()).world().snapshot());
            room.tick(1);
        }
        return states;
    }

    /** Streams the history to a copy that runs no systems, so that all it has comes from the slices. */
    private static Cost stream(List<WorldState> history, DictionaryCodec writer, DictionaryCodec reader) {
        WorldState copy = history.get(0).snapshot();
        Baselines sending = new Baselines(PLAN, copy, writer);
        Baselines receiving = new Baselines(PLAN, copy, reader);
        long[][] samples = new long[3][history.size() - 1];
        for (int i = 0; i + 1 < history.size(); i++) {
            WorldState now = history.get(i + 1);
            long start = THREADS.getCurrentThreadCpuTime();
            byte[] slice = sending.writeSlice(now).toBytes();
            long written = THREADS.getCurrentThreadCpuTime();
            receiving.readSlice(new BitReader(slice), copy, new ChangeLog(copy));
            samples[2][i] = (THREADS.getCurrentThreadCpuTime() - written) / 1000;
            samples[1][i] = (written - start) / 1000;
            samples[0][i] = slice.length;
            for (Tracked column : PLAN.columns.subList(1, PLAN.columns.size())) {
                long id = now.column(column.type).after(0);
                assertThat(id <= 0 || now.read(id, column.type).equals(copy.read(id, column.type)))
                        .isTrue();
            }
        }
        Arrays.stream(samples).forEach(Arrays::sort);
        int middle = samples[0].length / 2;
        return new Cost(samples[0][middle], samples[1][middle], samples[2][middle]);
    }

    @Test
    void listWhoseRowsShiftTravelsAsZstd() {
        List<WorldState> history = history(tx -> Station.addPassengers(tx, 1000), 5);
        DictionaryCodec zstd = DictionaryCodec.installed();

        assertThat(stream(history, zstd, zstd).bytes())
                .isLessThan(stream(history, null, null).bytes() / 2);
    }

    @Test
    void trainWithSixChangedFieldsTravelsAsFieldDeltas() {
        List<WorldState> history = history(Station::addTrain, 20);

        // A reader with no codec would throw at a zstd frame.
        assertThat(stream(history, DictionaryCodec.installed(), null).bytes())
                .isEqualTo(stream(history, null, null).bytes())
                .isLessThan(50);
    }

    @Test
    @EnabledIfSystemProperty(named = "measure", matches = "true", disabledReason = "it prints the manual's figures")
    void measure() {
        print("train", history(Station::addTrain, 2000));
        for (int rows : new int[] {20, 50, 200, 1000}) {
            print(rows + " passengers", history(tx -> Station.addPassengers(tx, rows), 40_000 / rows));
        }
    }

    private static void print(String shape, List<WorldState> history) {
        DictionaryCodec zstd = DictionaryCodec.installed();
        for (int warmUp = 0; warmUp < 4; warmUp++) {
            stream(history, zstd, zstd);
        }
        System.out.println(
                shape + ": fields " + stream(history, null, null) + ", with zstd " + stream(history, zstd, zstd));
    }
}
