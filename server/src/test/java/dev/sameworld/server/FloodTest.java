package dev.sameworld.server;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** With default limits and a heap of 256 MB, the server outlasts each flood, and so do the players in its rooms. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FloodTest {
    private static SmallHeap server;
    private static Bystander inTheRoom;
    private static Bystander nextDoor;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        server = SmallHeap.plain(folder, "Serial");
        inTheRoom = new Bystander(server.join("lobby"));
        nextDoor = new Bystander(server.join("next-door"));
    }

    @AfterAll
    static void stop() {
        server.close();
        inTheRoom.close();
        nextDoor.close();
    }

    /**
     * {@link FloodRateTest} has them all. Those left out here are slow, or meet a limit that {@link HeapEdgesTest} or
     * {@link LimitEdgesTest} tries.
     */
    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.EXCLUDE,
            names = {"CHAT", "SMALLEST_SECTIONS", "UNFINISHED_FRAMES", "UNFINISHED_PARTS", "JOINS", "ROOMS"})
    void othersPlayOn(Flood flood) throws Exception {
        flood.run(server);

        inTheRoom.assertPlaysOn();
        nextDoor.assertPlaysOn();
    }
}
