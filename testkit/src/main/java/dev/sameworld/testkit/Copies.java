package dev.sameworld.testkit;

import dev.sameworld.Drift;
import dev.sameworld.Game;
import dev.sameworld.Tx;
import dev.sameworld.client.Simulator;
import dev.sameworld.internal.game.Ticks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The simulating clients of a {@link Determinism} check, and what the engine's diagnosis tells them. */
final class Copies {
    /** Two clients, and one that is leaving. */
    static final int SEATS = 3;

    /** Clients run each step this many ticks after the room, and the real clock is made to move in between. */
    private static final int LAG_TICKS = 4;

    private record Finding(Drift drift, String history) {}

    private final TestRoom room;
    private final List<TestClient> clients = new ArrayList<>();
    private final List<Finding> findings = new ArrayList<>();
    private @Nullable TestClient fresh;
    private int joins;

    Copies(TestRoom room) {
        this.room = room;
    }

    /** It finds static state as the room's later steps have left it. */
    void joinWithTheRoomsClasses(Game game) {
        whilePaused(() -> join(game, "shares the server's static fields"));
    }

    /** It finds static state as a new process has it, and takes the place of the last such client. */
    void joinWithFreshClasses(Game game) {
        whilePaused(() -> {
            if (fresh != null) {
                clients.remove(fresh);
                fresh.close();
            }
            fresh = join(game, "has static fields of its own");
        });
    }

    private TestClient join(Game game, String statics) {
        String history = "joined from a snapshot of step " + room.world().step() + ", and " + statics;
        TestClient client = room.spectate("copy " + ++joins, game);
        client.setLink(Link.delay(new Ticks(room.stage.schema().tickRate()).toDuration(LAG_TICKS)));
        client.simulator().onDrift(drift -> findings.add(new Finding(drift, history)));
        clients.add(client);
        return client;
    }

    void run(int ticks, Consumer<Tx> change) {
        for (int tick = 0; tick < ticks && !troubled(); tick++) {
            room.run(change);
            room.tick(1);
            if (tick % (LAG_TICKS - 1) == 0) {
                awaitAnotherMillisecond();
            }
        }
        whilePaused(this::raiseAnyTrouble);
    }

    /** Finds a value that differs though no system has written it, such as one that a constructor changes on arrival. */
    void compareEveryValue(int roundOfHashesTicks) {
        whilePaused(() -> {
            room.tick(roundOfHashesTicks);
            raiseAnyTrouble();
        });
    }

    private static void awaitAnotherMillisecond() {
        for (long start = System.currentTimeMillis(); System.currentTimeMillis() == start; ) {
            Thread.onSpinWait();
        }
    }

    private void whilePaused(Runnable work) {
        int speed = room.world().speed();
        room.run(tx -> tx.setSpeed(0));
        work.run();
        room.run(tx -> tx.setSpeed(speed));
    }

    private boolean troubled() {
        return !findings.isEmpty() || !room.stage.errors.isEmpty() || !allInStep();
    }

    private boolean allInStep() {
        return clients.stream().allMatch(client -> client.simulator().state() == Simulator.State.IN_STEP);
    }

    private void raiseAnyTrouble() {
        room.settle();
        room.advanceUntil(this::allInStep);
        Stage.RuleError thrown = room.stage.errors.stream().findFirst().orElse(null);
        Finding first = findings.stream()
                .min(Comparator.comparingLong(finding -> finding.drift().step()))
                .orElse(null);
        if (first != null) {
            throw new AssertionError(
                    "the simulation is not deterministic: " + first.drift() + "\nThat client " + first.history() + ".",
                    thrown == null ? null : thrown.error());
        } else if (thrown != null) {
            throw new AssertionError(thrown.rule() + " failed: " + thrown.error(), thrown.error());
        }
    }
}
