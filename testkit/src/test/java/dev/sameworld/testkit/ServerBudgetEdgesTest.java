package dev.sameworld.testkit;

import static dev.sameworld.testkit.Edge.require;

import dev.sameworld.Bytes;
import dev.sameworld.Limits;
import dev.sameworld.testkit.Field.Blob;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** The bytes that a server sends to all of its clients, in all of its rooms. */
@Tag("edges")
class ServerBudgetEdgesTest {
    private static final int TICKS_A_SECOND = 20;
    private static final int ROOMS = 2;

    /** Each client is offered an equal part of so many bytes a second, as a new value in every tick, and must see them all. */
    private static void stream(Limits limits, int clients, int bytesPerSecond, int seconds) {
        Random random = new Random(1);
        byte[] noise = new byte[bytesPerSecond / clients / TICKS_A_SECOND];
        TestRoom first = TestRoom.builder(Field.game()
                        .tickRate(TICKS_A_SECOND)
                        .system(
                                "noise",
                                tx -> tx.each(Blob.class, (entity, blob) -> {
                                    random.nextBytes(noise);
                                    tx.set(entity, new Blob(Bytes.copyOf(noise)));
                                }))
                        .build())
                .limits(limits)
                .open();
        List<TestRoom> rooms = List.of(first, first.room("annex"));
        int[] seen = {0};
        for (int i = 0; i < clients; i++) {
            rooms.get(i % ROOMS).join("player " + i).onChanged(Blob.class, (entity, blob, before) -> seen[0]++);
        }
        rooms.forEach(room -> room.spawn(Field.noise(0)));
        first.tick(5);
        seen[0] = 0;

        first.tick(seconds * TICKS_A_SECOND);

        int offered = clients * seconds * TICKS_A_SECOND;
        require(seen[0] == offered, "state waits: " + seen[0] + " of " + offered);
    }

    @Test
    void byDefaultOnlyEachClientsBudgetHolds() {
        stream(Limits.DEFAULT, 12, 12_000_000, 1);
    }

    @TestFactory
    Stream<DynamicTest> budgetThatIsSet() {
        Limits limits = Limits.DEFAULT.withServerBytesPerSecond(400_000);
        return Stream.of(
                Edge.between("bytes a second", 392_000, 408_000, "state waits", rate -> stream(limits, 4, rate, 10)));
    }
}
