package dev.sameworld.server;

import static java.time.Duration.ofSeconds;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Prints the ticks and answers that bystanders get during each flood, over those that they get without it in the same run. It asserts
 * that they play on, but no rate, since other work on the machine changes those.
 */
@Tag("long")
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FloodRateTest {
    private static final Duration QUIET = ofSeconds(3);
    private static final Duration FLOODED = ofSeconds(6);

    interface Meanwhile {
        void run() throws Exception;
    }

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void othersKeepTheirTickRate(Flood flood) throws Exception {
        try (SmallHeap server = SmallHeap.plain(folder, "Serial")) {
            compare(flood.name(), server, () -> flood.run(server));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SPAWNS", "ROOMS"})
    void andWithG1(Flood flood) throws Exception {
        try (SmallHeap server = SmallHeap.plain(folder, "G1")) {
            compare(flood.name() + " with G1", server, () -> flood.run(server));
        }
    }

    @Test
    void andWhileTlsHandshakesStall() throws Exception {
        try (SmallHeap server = SmallHeap.secure(folder)) {
            compare("TLS", server, () -> StalledHandshakesTest.stallAtTls(server, 6000));
            server.assertWithinItsMemory();
        }
    }

    private static void compare(String name, SmallHeap server, Meanwhile wave) throws Exception {
        try (Bystander inTheRoom = new Bystander(server.join("lobby"));
                Bystander nextDoor = new Bystander(server.join("next-door"))) {
            double[] without = rates(inTheRoom, nextDoor, QUIET, () -> Thread.sleep(100));
            double[] with = rates(inTheRoom, nextDoor, FLOODED, wave);

            System.out.printf(
                    Locale.ROOT,
                    "%-20s ticks in the room %.2f, next door %.2f; answers in the room %.2f%n",
                    name,
                    with[0] / without[0],
                    with[1] / without[1],
                    with[2] / without[2]);
        }
    }

    private static double[] rates(Bystander inTheRoom, Bystander nextDoor, Duration least, Meanwhile action)
            throws Exception {
        inTheRoom.assertPlaysOn();
        nextDoor.assertPlaysOn();
        long[] before = {inTheRoom.tick(), nextDoor.tick(), inTheRoom.answers()};
        long start = System.nanoTime();
        do {
            action.run();
        } while (System.nanoTime() - start < least.toNanos());
        inTheRoom.assertPlaysOn();
        nextDoor.assertPlaysOn();
        long[] after = {inTheRoom.tick(), nextDoor.tick(), inTheRoom.answers()};
        double nanos = System.nanoTime() - start;
        return IntStream.range(0, after.length)
                .mapToDouble(i -> (after[i] - before[i]) / nanos)
                .toArray();
    }
}
