package dev.sameworld.testkit;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.sameworld.Drift;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.SimulationOptions;
import dev.sameworld.client.Simulator;
import dev.sameworld.internal.room.Room;
import dev.sameworld.internal.room.RoomProbe;
import dev.sameworld.internal.simulation.Reports;
import dev.sameworld.testkit.Yard.Loop;
import dev.sameworld.testkit.Yard.Parcel;
import dev.sameworld.testkit.Yard.Wagon;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class DriftTest {
    private static final Link LINK = Link.delay(ofMillis(60)).withJitter(ofMillis(10));

    private static Wagon withCargo(Wagon wagon, List<Integer> cargo) {
        return new Wagon(wagon.loop(), wagon.ahead(), wagon.at(), wagon.speed(), cargo);
    }

    private static void shove(TestClient client, Entity entity) {
        Wagon wagon = client.replica().get(entity, Wagon.class);
        client.simulator()
                .corrupt(entity, new Wagon(wagon.loop(), wagon.ahead(), wagon.at() + 1, wagon.speed(), wagon.cargo()));
    }

    private static void awaitState(TestRoom room, TestClient client, Simulator.State state) {
        room.advanceUntil(() -> client.simulator().state() == state);
    }

    @Test
    void wrongValueIsNamedAndOnlyThatIsSent() {
        TestRoom room = Yard.open(Yard.GAME, 2000);
        TestClient ann = room.join("ann", LINK);
        List<Drift> drifts = Yard.driftOf(ann);
        Entity wagon = room.world().entities(Wagon.class).get(1234);
        long start = room.world().tick();
        long bytes = ann.bytesReceived();

        ann.simulator().corrupt(wagon, withCargo(ann.replica().get(wagon, Wagon.class), List.of(1234, -7)));
        awaitState(room, ann, Simulator.State.REPAIRING);
        assertThat(room.world().tick() - start).as("ticks to notice").isLessThanOrEqualTo(42);
        awaitState(room, ann, Simulator.State.IN_STEP);

        assertThat(drifts.get(0))
                .satisfies(drift -> assertThat(drift.toString())
                        .isEqualTo("at step " + drift.step() + ", Wagon.cargo[1] of " + wagon
                                + " is -7 on the client and 1235 on the server"));
        assertThat(drifts)
                .extracting(Drift::entity)
                .doesNotContain(room.world().entities(Wagon.class).get(1233))
                .hasSizeLessThanOrEqualTo(2);
        assertThat(ann.bytesReceived() - bytes).isLessThan(1500);
        Yard.assertAgree(room, ann);
        assertThat(new RoomProbe((Room) room.handle()).driftReports())
                .extracting(Reports.Report::drift)
                .containsExactlyInAnyOrderElementsOf(drifts);
    }

    @Test
    void slowStateIsCheckedAtItsOwnIntervalEvenWhilePaused() {
        TestRoom room = Yard.open(Yard.GAME, 4);
        room.run(tx -> tx.setSpeed(0));
        Entity loop = room.world().entities(Loop.class).get(0);
        TestClient ann = room.join("ann");
        List<Drift> drifts = Yard.driftOf(ann);

        ann.simulator().corrupt(loop, new Loop(100, 29.5f));
        room.advance(ofSeconds(11));

        assertThat(drifts)
                .extracting(Drift::field, Drift::onClient, Drift::onServer)
                .containsExactly(tuple("limit", "29.5", "30.0"));
        Yard.assertAgree(room, ann);
    }

    @Test
    void oneRepairIsExactThoughTheDriftSpreadsAndChangesComeMeanwhile() {
        TestRoom room = Yard.open(Yard.GAME, 100);
        TestClient ann = room.join("ann", Link.delay(ofMillis(250)));
        List<Drift> drifts = Yard.driftOf(ann);
        Entity loop = room.world().entities(Loop.class).get(0);

        shove(ann, room.world().entities(Wagon.class).get(0));
        awaitState(room, ann, Simulator.State.REPAIRING);
        for (long step = ann.world().step();
                ann.simulator().state() == Simulator.State.REPAIRING;
                step = ann.world().step()) {
            room.run(tx -> tx.spawn(new Wagon(loop, tx.entities(Wagon.class).get(0), 0, 0, List.of())));
            room.tick(4);
            assertThat(ann.world().step()).as("the game goes on").isGreaterThan(step);
        }

        assertThat(drifts).hasSizeGreaterThan(3);
        assertThat(drifts.stream().map(Drift::step).distinct()).hasSize(1);
        Yard.assertAgree(room, ann);
    }

    @Test
    void driftThatKeepsComingBackIsStreamedUntilItStops() {
        TestRoom room = Yard.open(Yard.GAME, 100);
        TestClient ann = room.join("ann", LINK);
        TestClient ben = room.join("ben", LINK);
        Entity wagon = room.world().entities(Wagon.class).get(0);
        long silence = Yard.bytesIn(room, ann, ofSeconds(4));

        for (int i = 0; i < 30; i++) {
            shove(ann, wagon);
            room.advance(ofSeconds(1));
            assertThat(ann.simulator().state() == Simulator.State.STREAMING || i < 12)
                    .isTrue();
        }

        assertThat(Yard.bytesIn(room, ann, ofSeconds(4))).isGreaterThan(4 * silence);
        assertThat(Yard.bytesIn(room, ben, ofSeconds(4))).isCloseTo(silence, withinPercentage(10));
        room.advance(ofSeconds(25));
        assertThat(ann.simulator().state()).isEqualTo(Simulator.State.IN_STEP);
        assertThat(Yard.bytesIn(room, ann, ofSeconds(4))).isCloseTo(silence, withinPercentage(10));
        Yard.assertAgree(room, ann, ben);
    }

    @Test
    void widespreadDriftIsStreamedAtOnce() {
        TestRoom room = Yard.open(Yard.GAME, 300);
        TestClient ann = room.join("ann", LINK);

        room.world().entities(Wagon.class).forEach(wagon -> shove(ann, wagon));
        room.advance(ofSeconds(3));

        assertThat(ann.simulator().state()).isEqualTo(Simulator.State.STREAMING);
        Yard.assertAgree(room, ann);
        awaitState(room, ann, Simulator.State.IN_STEP);
    }

    @Test
    void gameThatIsNotDeterministicIsStreamedFromTheStart() {
        Random differsEverywhere = new Random(1);
        Game game = Yard.GAME.toBuilder()
                .simulation(SimulationOptions::streamed)
                .simulated(
                        "wobble",
                        sim -> {
                            sim.each(
                                    Wagon.class,
                                    (entity, wagon) ->
                                            sim.set(entity, withCargo(wagon, List.of(differsEverywhere.nextInt(9)))));
                            if (differsEverywhere.nextBoolean()) {
                                sim.spawn(new Parcel(1, sim.step() + 500));
                            }
                        },
                        s -> s.writes(Wagon.class, Parcel.class))
                .build();
        TestRoom room = Yard.open(game, 100);
        TestClient ann = room.join("ann", LINK);
        List<Drift> drifts = Yard.driftOf(ann);
        room.advance(ofSeconds(5));

        room.run(tx -> tx.setSpeed(0));
        room.advance(ofMillis(2300));
        room.world()
                .each(
                        Wagon.class,
                        (entity, wagon) -> assertThat(ann.replica().get(entity, Wagon.class))
                                .isEqualTo(wagon));
        room.advance(ofSeconds(8));

        assertThat(ann.simulator().state()).isEqualTo(Simulator.State.STREAMING);
        assertThat(drifts).isEmpty();
        assertThat(ann.replica().entities()).isEqualTo(room.world().entities());
        Yard.assertAgree(room, ann);
    }

    /** Each bug's write is on the line that it records. */
    enum Bug {
        CLOCK {
            @Override
            int value() {
                return (int) System.nanoTime();
            }
        },
        UNSEEDED_RANDOMNESS {
            @Override
            int value() {
                return new Random().nextInt();
            }
        },
        IDENTITY_HASH_ORDER {
            @Override
            int value() {
                Map<Object, Integer> queue = new HashMap<>();
                IntStream.range(0, 32).forEach(place -> queue.put(new Object(), place));
                return List.copyOf(queue.values()).hashCode();
            }
        },
        STATIC_COUNTER {
            @Override
            int value() {
                return loaded++;
            }
        };

        private static int loaded;

        abstract int value();
    }

    @ParameterizedTest
    @EnumSource
    void plantedBugIsNamedAndThenRepaired(Bug bug) {
        int[] line = {0};
        Game game = Yard.GAME.toBuilder()
                .simulation(SimulationOptions::diagnosed)
                .simulated(
                        "load",
                        sim -> {
                            Entity last =
                                    sim.entities(Wagon.class).stream().reduce(Entity.NONE, (earlier, later) -> later);
                            if (sim.step() >= 50 && sim.step() < 56) {
                                line[0] = new Throwable().getStackTrace()[0].getLineNumber() + 1;
                                sim.update(last, Wagon.class, wagon -> withCargo(wagon, List.of(0, bug.value())));
                            }
                        },
                        s -> s.writes(Wagon.class))
                .build();
        TestRoom room = Yard.open(game, 20);
        TestClient ann = room.join("ann", LINK);
        List<Drift> drifts = Yard.driftOf(ann);

        room.advance(ofSeconds(8));

        Drift first = drifts.get(0);
        assertThat(first.step()).isEqualTo(50);
        assertThat(first.entity()).isEqualTo(room.world().entities(Wagon.class).get(19));
        assertThat(first.component() + "." + first.field()).isEqualTo("Wagon.cargo[1]");
        assertThat(Integer.parseInt(first.onClient())).isNotEqualTo(Integer.parseInt(first.onServer()));
        assertThat(first.cause()).contains(new Drift.Cause("load", "DriftTest.java", line[0]));
        assertThat(ann.simulator().state()).isEqualTo(Simulator.State.IN_STEP);
        Yard.assertAgree(room, ann);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void writeThatOnlyOneSideMadeIsNamed(int onRun) {
        int[] runs = {0};
        Game game = Yard.GAME.toBuilder()
                .simulation(SimulationOptions::diagnosed)
                .simulated(
                        "stray",
                        sim -> {
                            if (sim.step() == 41 && runs[0]++ == onRun) {
                                sim.spawn(new Parcel(5, 9999));
                            }
                        },
                        s -> s.writes(Parcel.class))
                .build();
        TestRoom room = Yard.open(game, 4);
        TestClient ann = room.join("ann", LINK);
        List<Drift> drifts = Yard.driftOf(ann);

        room.advance(ofSeconds(6));

        Drift first = drifts.get(0);
        assertThat(
                        onRun == 0
                                ? List.of(first.onServer(), first.onClient())
                                : List.of(first.onClient(), first.onServer()))
                .containsExactly("{weight=5, dueStep=9999}", "absent");
        assertThat(first.cause().orElseThrow().system()).isEqualTo("stray");
        Yard.assertAgree(room, ann);
    }

    @Test
    void diagnosisBlamesNoSystemForAValueThatWasWrongBeforeItRan() {
        TestRoom room = Yard.open(
                Yard.GAME.toBuilder().simulation(SimulationOptions::diagnosed).build(), 1);
        TestClient ann = room.join("ann", LINK);
        List<Drift> drifts = Yard.driftOf(ann);
        room.advance(ofSeconds(1));

        shove(ann, room.world().entities(Wagon.class).get(0));
        room.advance(ofSeconds(2));

        assertThat(drifts).isNotEmpty().allMatch(drift -> drift.cause().isEmpty());
    }
}
