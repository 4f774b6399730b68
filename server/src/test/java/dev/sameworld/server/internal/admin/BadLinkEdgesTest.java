package dev.sameworld.server.internal.admin;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How much a bad link holds back. */
@Tag("edges")
class BadLinkEdgesTest {
    /** Each counts 64 bytes more. */
    private static final int SIXTY_FOURTH_OF_4_MIB = 65_536 - 64;

    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();

    @AfterEach
    void stop() {
        timer.shutdownNow();
    }

    @ParameterizedTest
    @CsvSource({"0, []", "1, [1]"})
    void oldestIsLetThroughOnceTooMuchIsHeld(int bytesOver, String letThrough)
            throws InterruptedException, ExecutionException {
        List<Integer> delivered = new CopyOnWriteArrayList<>();
        BadLink link = new BadLink(timer);
        link.set(new BadLink.Faults(0, 0, 1));

        IntStream.rangeClosed(1, 64)
                .forEach(i -> link.toClient(SIXTY_FOURTH_OF_4_MIB + (i == 64 ? bytesOver : 0), () -> delivered.add(i)));
        // Its one thread first makes every delivery that is due.
        timer.submit(() -> {}).get();

        assertThat(delivered).hasToString(letThrough);
    }
}
