package dev.sameworld.testkit;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Disconnected;
import dev.sameworld.Drift;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.World;
import dev.sameworld.client.Simulator;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.replica.Wish;
import dev.sameworld.testkit.Yard.AddWagon;
import dev.sameworld.testkit.Yard.Delivered;
import dev.sameworld.testkit.Yard.Livery;
import dev.sameworld.testkit.Yard.Loop;
import dev.sameworld.testkit.Yard.Parcel;
import dev.sameworld.testkit.Yard.SetSpeed;
import dev.sameworld.testkit.Yard.Slow;
import dev.sameworld.testkit.Yard.Wagon;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class SimulationTest {
    @Test
    void clientsRunTheSystemsAndAreSentNextToNothing() {
        TestRoom room = Yard.open(Yard.GAME, 400);
        TestClient ann = room.join("ann", Link.delay(ofMillis(80)).withJitter(ofMillis(20)));
        List<Drift> drifts = Yard.driftOf(ann);

        long bytes = Yard.bytesIn(room, ann, ofSeconds(12));

        assertThat(bytes / 12).isLessThan(200);
        assertThat(ann.simulator().state()).isEqualTo(Simulator.State.IN_STEP);
        assertThat(room.world().singleton(Delivered.class).weight()).isPositive();
        Yard.assertAgree(room, ann);
        assertThat(drifts).isEmpty();
    }

    /** Row 11 of the faults that other engines shipped. */
    @Test
    void lateJoinerWithAnotherHistoryHasEqualHashes() {
        TestRoom room = Yard.open(Yard.GAME, 200);
        TestClient ann = room.join("ann");
        List<Entity> wagons = room.world().entities(Wagon.class);
        room.advance(ofSeconds(3));
        room.run(tx -> wagons.subList(30, 150).forEach(tx::despawn));
        room.advance(ofSeconds(3));
        TestClient ben = room.join("ben");
        List<Drift> early = Yard.driftOf(ann);
        List<Drift> late = Yard.driftOf(ben);

        for (int tick = 0; tick < 250; tick++) {
            room.tick(1);
            assertThat(List.of(ann.simulator().state(), ben.simulator().state()))
                    .containsOnly(Simulator.State.IN_STEP);
        }

        assertThat(early).isEmpty();
        assertThat(late).isEmpty();
        Yard.assertAgree(room, ann, ben);
    }

    @Test
    void changeAppliesAtTheStepAtWhichTheServerMadeIt() {
        List<Long> onServer = new ArrayList<>();
        Game game = Yard.GAME.toBuilder()
                .roomObject(
                        World.class,
                        world -> world,
                        (world, diff) -> diff.each(Loop.class, (entity, before, after) -> onServer.add(world.step())))
                .build();
        TestRoom room = Yard.open(game, 4);
        TestClient ann = room.join("ann", Link.delay(ofMillis(30)));
        TestClient ben = room.join("ben", Link.delay(ofMillis(300)));
        Entity loop = room.world().entities(Loop.class).get(0);
        List<Long> onClient = new ArrayList<>();
        ben.onChanged(
                Loop.class, (entity, now, before) -> onClient.add(ben.replica().step()));
        onServer.clear();

        ann.await(ann.send(new Slow(loop, 0.25f)));

        assertThat(ann.replica().get(loop, Loop.class).limit()).isEqualTo(0.25f);
        room.advance(ofSeconds(2));
        assertThat(onClient).hasSize(1).isEqualTo(onServer);
        Yard.assertAgree(room, ann, ben);
    }

    @Test
    void pauseAndSpeedAreSharedAndChangesWorkWhilePaused() {
        TestRoom room = Yard.open(Yard.GAME, 8);
        TestClient ann = room.join("ann");
        TestClient viewer = room.join("viewer", Link.PERFECT, Yard.VIEWER);

        ann.await(ann.send(new SetSpeed(0)));
        long paused = room.world().step();
        ann.await(ann.send(new AddWagon(room.world().entities(Loop.class).get(0))));
        room.advance(ofSeconds(1));

        assertThat(ann.world().step()).isEqualTo(paused);
        assertThat(ann.world().entities(Wagon.class, Livery.class)).hasSize(1);
        assertThat(viewer.world().speed()).isZero();

        room.run(tx -> tx.setSpeed(10));
        room.tick(20);
        assertThat(room.world().step()).isEqualTo(paused + 200);
        assertThat(ann.world().speed()).isEqualTo(10);
        Yard.assertAgree(room, ann);
        assertThatThrownBy(() -> room.run(tx -> tx.setSpeed(101))).hasMessageContaining("from 0 to 100");
    }

    @Test
    void stepsThatArriveTogetherAreSpreadOverFrames() {
        TestRoom room =
                Yard.open(Yard.GAME.toBuilder().tickRate(60).sendRate(10).build(), 4);
        TestClient ann = room.join("ann", Link.delay(ofMillis(60)).withJitter(ofMillis(15)));
        room.advance(ofSeconds(5));

        List<Long> perFrame = new ArrayList<>();
        for (int frame = 0; frame < 300; frame++) {
            long before = ann.world().step();
            room.tick(1);
            perFrame.add(ann.world().step() - before);
        }

        assertThat(perFrame).allMatch(steps -> steps <= 2);
        assertThat(perFrame.stream().filter(steps -> steps == 1).count()).isGreaterThan(285);
    }

    @Test
    void smoothedComponentIsDrawnBetweenSteps() {
        Game game =
                Yard.GAME.toBuilder().component(Wagon.class, c -> c.smoothed()).build();
        TestRoom room = Yard.open(game, 1);
        TestClient ann = room.join("ann");
        Entity wagon = room.world().entities(Wagon.class).get(0);
        room.advance(ofSeconds(2));

        List<Double> drawn = new ArrayList<>();
        for (int frame = 0; frame < 30; frame++) {
            room.advance(ofMillis(17));
            drawn.add(ann.world().get(wagon, Wagon.class).at());
        }

        assertThat(drawn).isSorted().doesNotHaveDuplicates();
    }

    @Test
    void clientCatchesUpAfterAStall() {
        TestRoom room = Yard.open(Yard.GAME, 40);
        TestClient ann = room.join("ann");
        List<Disconnected> drops = new ArrayList<>();
        ann.onDrop(drops::add);

        ann.pause();
        room.advance(ofSeconds(8));
        assertThat(ann.simulator().stepsBehind()).isBetween(155L, 165L);
        ann.resume();
        room.advance(ofMillis(500));

        assertThat(room.world().step() - ann.world().step()).isLessThan(4);
        assertThat(drops).isEmpty();
        Yard.assertAgree(room, ann);
    }

    @Test
    void clientThatIsTooFarBehindStartsFromANewSnapshot() {
        TestRoom room = Yard.open(
                Yard.GAME.toBuilder()
                        .simulation(s -> s.resyncAfter(ofSeconds(5)))
                        .build(),
                40);
        TestClient ann = room.join("ann");
        room.settle();
        List<Long> steps = new ArrayList<>();
        ann.onUpdate(diff -> steps.add(ann.replica().step()));

        ann.pause();
        room.advance(ofSeconds(8));
        long skippedTo = room.world().step();
        ann.resume();
        room.settle();

        assertThat(steps).isNotEmpty().allMatch(step -> step >= skippedTo);
        Yard.assertAgree(room, ann);
    }

    @Test
    void joinerStreamsItsSnapshotWhileTheRoomGoesOn() {
        TestRoom room = Yard.open(Yard.GAME, 40);
        Random random = new Random(1);
        room.run(tx -> random.doubles(40_000).forEach(length -> tx.spawn(new Loop(length, 1))));
        TestClient ann = room.join("ann");
        long before = room.world().step();
        List<Double> progress = new ArrayList<>();

        TestClient ben = room.stage.connect(
                "test",
                Link.delay(ofMillis(50)).withBandwidth(100_000),
                new Wish(
                        GameDefinition.of(Yard.GAME),
                        () -> "",
                        given -> {},
                        false,
                        null,
                        null,
                        ofSeconds(5),
                        Duration.ZERO,
                        true,
                        progress::add,
                        null));

        assertThat(progress).hasSizeGreaterThan(4).isSorted().startsWith(0.0).endsWith(1.0);
        assertThat(ben.bytesReceived())
                .as("less than the 15 bytes that each loop takes unpacked")
                .isLessThan(40_000 * 11);
        assertThat(ann.world().step() - before).isGreaterThan(60);
        room.advance(ofSeconds(1));
        assertThat(room.world().step() - ben.world().step()).isLessThan(10);
        Yard.assertAgree(room, ann, ben);
    }

    @Test
    void clientsWithoutTheSystemsOrTheRightSeeOrdinaryViews() {
        Game closed = Yard.GAME.toBuilder()
                .simulation(s -> s.allow(identity -> false))
                .build();
        TestRoom room = Yard.open(closed, 4);
        List<TestClient> viewers = List.of(room.join("ann"), room.join("ben", Link.PERFECT, Yard.VIEWER));
        room.advance(ofSeconds(3));
        room.run(tx -> tx.setSpeed(0));
        room.settle();

        assertThat(room.world().entities(Parcel.class)).isNotEmpty();
        for (TestClient viewer : viewers) {
            assertThat(viewer.simulator().state()).isEqualTo(Simulator.State.VIEWING);
            assertThat(viewer.world().entities(Parcel.class)).isEmpty();
            room.world()
                    .each(
                            Wagon.class,
                            (entity, wagon) -> assertThat(viewer.replica()
                                            .get(entity, Wagon.class)
                                            .at())
                                    .isEqualTo(Math.round(wagon.at() * 2) / 2.0));
        }
    }

    @Test
    void simulatorAndViewerOfTheSameEntitiesEachGetTheirOwnUpdates() {
        TestRoom room = TestRoom.of(Yard.GAME);
        Entity wagon = room.compute(tx -> tx.spawn(
                new Wagon(tx.spawn(new Loop(50, 9), new Livery("grey")), Entity.NONE, 0, 5, List.of()),
                new Livery("red")));
        TestClient ann = room.join("ann");
        TestClient viewer = room.join("viewer", Link.PERFECT, Yard.VIEWER);

        room.run(tx -> tx.set(wagon, new Livery("blue")));
        room.advance(ofSeconds(2));

        assertThat(ann.world().get(wagon, Livery.class)).isEqualTo(new Livery("blue"));
        assertThat(viewer.world().get(wagon, Wagon.class).at()).isGreaterThan(5);
        Yard.assertAgree(room, ann);
    }

    @Test
    void entityStaysWhileEitherTheViewOrTheSimulationHasIt() {
        TestRoom room = TestRoom.of(Yard.GAME);
        Entity both = room.spawn(new Loop(1, 1), new Livery("red"));
        Entity due = room.spawn(new Parcel(1, 40), new Livery("red"));
        TestClient ann = room.join("ann");

        room.run(tx -> tx.remove(both, Livery.class));
        room.advance(ofSeconds(3));
        assertThat(ann.world().get(both, Loop.class)).isEqualTo(new Loop(1, 1));
        assertThat(ann.world().exists(due)).isFalse();

        room.run(tx -> tx.remove(both, Loop.class));
        room.settle();
        assertThat(ann.world().exists(both)).isFalse();
    }

    @Test
    void predictedChangeStaysOutOfTheSimulationAndNeverFlickers() {
        TestRoom room = Yard.open(
                Yard.GAME.toBuilder()
                        .tickRate(60)
                        .sendRate(10)
                        .predicted(Slow.class)
                        .build(),
                4);
        TestClient ann = room.join("ann", Link.delay(ofMillis(200)));
        Entity loop = room.world().entities(Loop.class).get(0);
        List<Drift> drifts = Yard.driftOf(ann);
        List<Float> shown = new ArrayList<>();
        ann.onChanged(Loop.class, (entity, now, before) -> shown.add(now.limit()));

        CompletableFuture<Void> result = ann.send(new Slow(loop, 0));
        room.tick(3);
        assertThat(shown).containsExactly(0f);
        assertThat(ann.replica().get(loop, Loop.class).limit()).isEqualTo(30);
        ann.await(result);
        room.advance(ofSeconds(3));

        assertThat(shown).containsExactly(0f);
        assertThat(drifts).isEmpty();
        Yard.assertAgree(room, ann);
    }

    @Test
    void savedSimulationGoesOnAfterACrashAndReusesNoId() {
        TestRoom room = Yard.open(Yard.GAME.toBuilder().saved().build(), 8);
        TestClient ann = room.join("ann");
        Set<Entity> seen = new HashSet<>();
        ann.onAdded(Parcel.class, (entity, parcel) -> seen.add(entity));
        ann.await(ann.send(new SetSpeed(10)));
        room.advance(ofSeconds(1));
        Entity newest = Collections.max(seen);

        room.crash();
        room.start();
        long reopenedAt = room.world().step();
        Set<Entity> saved = Set.copyOf(room.world().entities(Parcel.class));
        room.tick(5);

        assertThat(reopenedAt).isPositive();
        assertThat(room.world().speed()).isEqualTo(10);
        assertThat(room.world().entities(Parcel.class))
                .filteredOn(parcel -> !saved.contains(parcel))
                .isNotEmpty()
                .allMatch(parcel -> parcel.compareTo(newest) > 0);
        Yard.assertAgree(room, ann);
    }
}
