package dev.sameworld.bench.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.sameworld.Game;
import dev.sameworld.RoomHandle;
import dev.sameworld.World;
import dev.sameworld.bench.measure.FailedRun;
import dev.sameworld.bench.trace.Trace.Frame;
import dev.sameworld.bench.trace.Trace.Row;
import dev.sameworld.server.Server;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ReplicaCheckTest {
    /** One person stands, steps, and gives their place to another. */
    private static final Trace TRACE = new Trace(List.of(
            new Frame(10, List.of(new Row(1, 7, 0, 0))),
            new Frame(11, List.of(new Row(2, 7, 0.002, 0))),
            new Frame(12, List.of(new Row(3, 7, 1, 0))),
            new Frame(13, List.of(new Row(4, 8, 1, 0)))));

    private final Replay replay = new Replay(TRACE);
    private final Map<Long, World> worldByTick = new ConcurrentHashMap<>();
    private long firstTick;

    @BeforeEach
    void recordEachTick() {
        Game game = replay.game(500).toBuilder()
                .system("record", tx -> worldByTick.put(tx.tick(), tx.snapshot()))
                .build();
        try (Server server = Server.of(game).port(0).start()) {
            RoomHandle room = server.open(game, "replay");
            firstTick = room.submit(replay::start).join();
            room.closed().join();
        }
    }

    @Test
    void frameWithNoUpdateCountsTowardsTheError() {
        assertThat(checkWithUpdatesFor(0, 2, 3)).isEqualTo(0.002);
    }

    @Test
    void skippedStepFails() {
        assertThatExceptionOfType(FailedRun.class)
                .isThrownBy(() -> checkWithUpdatesFor(0, 1, 3))
                .withMessageContaining("in frame 12 the client has person 7 0.998 m from line 3");
    }

    @Test
    void wrongPersonInTheRightPlaceFails() {
        assertThatExceptionOfType(FailedRun.class)
                .isThrownBy(() -> checkWithUpdatesFor(0, 1, 2))
                .withMessageContaining("in frame 13 the client lacks person 8");
    }

    private double checkWithUpdatesFor(int... frames) {
        ReplicaCheck check = new ReplicaCheck(TRACE, replay, firstTick);
        for (int frame : frames) {
            check.afterUpdate(worldByTick.get(firstTick + frame));
        }
        return check.finish();
    }
}
