package dev.sameworld.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Simulation;
import dev.sameworld.SimulationOptions;
import dev.sameworld.Tx;
import dev.sameworld.World;
import dev.sameworld.testkit.Yard.Loop;
import dev.sameworld.testkit.Yard.Wagon;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DeterminismTest {
    record Toll(long due) {}

    enum Fare {
        A,
        B,
        C,
        D,
        E,
        F,
        G,
        H,
        I,
        J,
        K,
        L
    }

    /** Each is harmless until step 30. */
    enum Bug {
        CLOCK,
        UNSEEDED_RANDOMNESS,
        IDENTITY_HASH_ORDER,
        ENUM_HASH_ORDER,
        STATIC_COUNTER;

        private static int counter;

        long value() {
            return switch (this) {
                case CLOCK -> System.currentTimeMillis();
                case UNSEEDED_RANDOMNESS -> new Random().nextLong();
                case IDENTITY_HASH_ORDER -> {
                    Map<Object, Integer> queue = new HashMap<>();
                    IntStream.range(0, 32).forEach(place -> queue.put(new Object(), place));
                    yield List.copyOf(queue.values()).hashCode();
                }
                case ENUM_HASH_ORDER ->
                    new HashSet<>(Arrays.asList(Fare.values())).toString().hashCode();
                case STATIC_COUNTER -> ++counter;
            };
        }
    }

    private static final Map<Entity, Float> LIMITS = new HashMap<>();
    private static int lineOfTheWrite;

    private static Game tolled(ToLongFunction<Simulation> toll) {
        return Yard.GAME.toBuilder()
                .singleton(new Toll(0))
                .simulated(
                        "toll",
                        sim -> {
                            lineOfTheWrite = new Throwable().getStackTrace()[0].getLineNumber() + 1;
                            sim.setSingleton(new Toll(toll.applyAsLong(sim)));
                        },
                        s -> s.reads(Loop.class).writes(Toll.class))
                .build();
    }

    private static void layTrack(Tx tx) {
        Entity loop = tx.spawn(new Loop(100, 30));
        tx.spawn(new Wagon(loop, tx.spawn(new Wagon(loop, Entity.NONE, 5, 0, List.of())), 0, 0, List.of(1)));
    }

    private static Entity loop(World world) {
        return world.entities(Loop.class).get(0);
    }

    private static Determinism checkOf(Determinism.Source game) {
        return Determinism.of(game).setUp(DeterminismTest::layTrack).ticks(80);
    }

    @Test
    void soundGamePassesWhateverIsDoneToIt() {
        Random anyhow = new Random(1);
        List<Long> steps = new ArrayList<>();

        checkOf(() -> Yard.GAME.toBuilder()
                        .simulation(s -> s.allow(anyone -> false))
                        .build())
                .ticks(82)
                .eachTick(tx -> {
                    steps.add(tx.step());
                    tx.set(loop(tx), new Loop(100, anyhow.nextInt(30)));
                    tx.despawn(tx.entities(Wagon.class).get(0));
                    tx.spawn(new Wagon(loop(tx), Entity.NONE, anyhow.nextDouble(), 0, List.of()));
                })
                .check();

        assertThat(steps).hasSize(82).doesNotHaveDuplicates();
        assertThat(steps.get(81) - steps.get(0)).isEqualTo(81);
    }

    @ParameterizedTest
    @EnumSource
    void plantedBugIsNamedAtItsFirstStep(Bug bug) {
        assertThatThrownBy(checkOf(() -> tolled(sim -> sim.step() < 30 ? 0 : bug.value()))::check)
                .isInstanceOf(AssertionError.class)
                .hasMessageFindingMatch("at step 30, Toll.due of .+ is -?\\d+ on the client and -?\\d+ on the server")
                .hasMessageContaining("written by system toll at DeterminismTest.java:" + lineOfTheWrite);
    }

    @Test
    void cacheThatGoesStaleIsNamedByAClientThatCameAfterTheChange() {
        LIMITS.clear();
        Determinism check = checkOf(() -> tolled(sim -> sim.entities(Loop.class).stream()
                                .mapToLong(loop -> LIMITS.computeIfAbsent(
                                                loop,
                                                key -> sim.get(key, Loop.class).limit())
                                        .longValue())
                                .sum()
                        + sim.step()))
                .eachTick(tx -> tx.set(loop(tx), new Loop(100, tx.step() < 70 ? 30 : 7)));

        assertThatThrownBy(check::check)
                .hasMessageFindingMatch(
                        "(?s)at step 8\\d, Toll.due .* is (8|9)\\d on the client and 11\\d on the server")
                .hasMessageContaining("system toll at DeterminismTest.java:" + lineOfTheWrite)
                .hasMessageContaining("has static fields of its own");
    }

    @Test
    void cacheThatOnlyTheRoomFilledIsNamedAlongWithWhatWasThrown() {
        Determinism check = checkOf(() -> tolled(
                        sim -> sim.step() < 10 ? 0 : LIMITS.get(loop(sim)).longValue()))
                .setUp(tx -> {
                    layTrack(tx);
                    LIMITS.put(loop(tx), 30f);
                });

        assertThatThrownBy(check::check)
                .hasMessageFindingMatch("at step 10, Toll.due .* is 0 on the client and 30 on the server")
                .hasCauseInstanceOf(NullPointerException.class);
    }

    /** Its constructor gives another value wherever the class was loaded anew. */
    record Stamp(int by) {
        Stamp {
            by = System.identityHashCode(Stamp.class);
        }
    }

    @Test
    void systemThatThrowsEverywhereFailsTheCheck() {
        assertThatThrownBy(checkOf(() -> tolled(sim -> 100 / (sim.step() - 20)))::check)
                .hasMessageStartingWith("system toll failed")
                .hasCauseInstanceOf(ArithmeticException.class);
    }

    @Test
    void valueThatChangesOnArrivalIsFoundThoughNoSystemWritesIt() {
        Determinism check = Determinism.of(() -> Game.named("post")
                        .component(Stamp.class)
                        .simulated("idle", sim -> {}, s -> s.reads(Stamp.class))
                        .build())
                .setUp(tx -> tx.spawn(new Stamp(0)))
                .ticks(4);

        assertThatThrownBy(check::check).isInstanceOf(AssertionError.class).hasMessageContaining("Stamp");
    }

    @Test
    void checkThatCouldFindNothingIsRefused() {
        Game captured = Yard.GAME;

        assertThatThrownBy(checkOf(() -> Yard.VIEWER)::check).hasMessageContaining("declare a system");
        assertThatThrownBy(checkOf(() -> Yard.GAME.toBuilder()
                        .simulation(SimulationOptions::streamed)
                        .build())::check)
                .hasMessageContaining("remove .streamed()");
        assertThatThrownBy(checkOf(() -> Yard.GAME).setUp(tx -> tx.setSpeed(0))::check)
                .hasMessageContaining("no step ran");
        assertThatThrownBy(checkOf(() -> captured)::check).hasMessageContaining("() -> MyGame.GAME");
        assertThatThrownBy(() -> checkOf(() -> Yard.GAME).ticks(0)).hasMessageContaining("4 ticks or more");
    }
}
