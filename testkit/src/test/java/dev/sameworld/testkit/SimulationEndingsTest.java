package dev.sameworld.testkit;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Audience;
import dev.sameworld.Disconnected;
import dev.sameworld.Drift;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Limits;
import dev.sameworld.client.Simulator;
import dev.sameworld.testkit.Yard.Livery;
import dev.sameworld.testkit.Yard.Loop;
import dev.sameworld.testkit.Yard.Wagon;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What cuts across a simulation's stream: a connection's end, a view's edge, and changes and repairs that are too large for a link. */
class SimulationEndingsTest {
    record Spot(float x, float y) {}

    record Whistle(Entity from, long step) {}

    private static final Game IMPATIENT =
            Yard.GAME.toBuilder().simulation(s -> s.resyncAfter(ofSeconds(2))).build();

    @Test
    void clientThatIsKickedWhileFarBehindDoesNotComeBack() {
        TestRoom room = Yard.open(IMPATIENT, 4);
        TestClient ann = room.join("ann");
        room.settle();

        ann.pause();
        room.advance(ofSeconds(4));
        room.run(tx -> tx.kick(ann.player(), "asleep"));
        room.advance(ofSeconds(1));
        ann.resume();
        room.advance(ofSeconds(2));

        assertThat(ann.disconnection().map(Disconnected::reason)).contains(Disconnected.Reason.KICKED);
        assertThat(room.handle().playerCount()).isZero();
    }

    @Test
    void clientThatIsSentAwayWhileFarBehindFollows() {
        TestRoom room = Yard.open(
                IMPATIENT.toBuilder().onArrive((tx, player, cargo) -> {}).build(), 4);
        TestClient ann = room.join("ann");
        room.settle();

        ann.pause();
        room.advance(ofSeconds(4));
        room.run(tx -> tx.travel(ann.player(), "annex"));
        room.advance(ofSeconds(1));
        ann.resume();
        room.advance(ofSeconds(2));

        assertThat(ann.room()).isEqualTo("annex");
        Yard.assertAgree(room.room("annex"), ann);
    }

    @Test
    void clientThatIsReplacedWhileFarBehindLeavesTheNewLoginAlone() {
        TestRoom room = Yard.open(IMPATIENT, 4);
        TestClient old = room.join("ann");
        room.settle();

        old.pause();
        room.advance(ofSeconds(4));
        TestClient current = room.join("ann");
        old.resume();
        room.advance(ofSeconds(2));

        assertThat(old.disconnection().map(Disconnected::reason)).contains(Disconnected.Reason.REPLACED);
        assertThat(current.connected()).isTrue();
    }

    @Test
    void lastStepsAndEventsComeBeforeAKickOffTheBeat() {
        TestRoom room = Yard.open(
                Yard.GAME.toBuilder()
                        .tickRate(60)
                        .sendRate(5)
                        .event(Whistle.class)
                        .build(),
                4);
        TestClient ann = room.join("ann", Link.delay(ofMillis(40)));
        List<Long> stepsEarly = new ArrayList<>();
        ann.onEvent(
                Whistle.class,
                whistle -> stepsEarly.add(whistle.step() - ann.replica().step()));
        room.tick(65);

        room.run(tx -> {
            tx.emit(new Whistle(Entity.NONE, tx.step()));
            tx.kick(ann.player(), "closing time");
        });
        room.advance(ofSeconds(1));

        assertThat(stepsEarly)
                .singleElement()
                .satisfies(steps -> assertThat(steps).isNotPositive());
        assertThat(ann.disconnection().map(Disconnected::reason)).contains(Disconnected.Reason.KICKED);
    }

    @Test
    void eventThatNamesAnEntityWaitsForALargeChangeAndTheStepsBehindIt() {
        TestRoom room = Yard.fill(
                TestRoom.builder(Yard.GAME.toBuilder().event(Whistle.class).build())
                        .limits(Limits.DEFAULT.withClientBytesPerSecond(6000))
                        .open(),
                4);
        TestClient ann = room.join("ann");
        List<Long> stepsEarly = new ArrayList<>();
        ann.onEvent(
                Whistle.class,
                whistle -> stepsEarly.add(whistle.step() - ann.replica().step()));

        Entity wagon = room.spawn(new Wagon(Entity.NONE, Entity.NONE, 0, 0, cargo(5000)));
        room.tick(10);
        room.run(tx -> tx.emit(new Whistle(wagon, tx.step())));
        room.settle();

        assertThat(stepsEarly)
                .singleElement()
                .satisfies(steps -> assertThat(steps).isNotPositive());
    }

    @Test
    void callbackThatLeavesBeforeAnUpdatesStepsStillGetsItsResult() {
        TestRoom room = Yard.open(Yard.GAME, 4);
        TestClient ann = room.join("ann");
        ann.onAdded(Livery.class, (entity, livery) -> ann.close());

        CompletableFuture<Void> result = ann.send(new Yard.AddWagon(Entity.NONE));
        room.advance(ofSeconds(1));

        assertThat(ann.closed()).isTrue();
        assertThat(result).isCompleted();
    }

    @Test
    void entityThatLeavesTheViewKeepsItsZoneInTheSimulation() {
        TestRoom room = TestRoom.of(Yard.VIEWER.toBuilder()
                .component(Spot.class, c -> c.location())
                .simulated("look", sim -> {}, s -> s.reads(Spot.class))
                .onFirstJoin((tx, player) -> tx.setZone(tx.spawnAvatar(player, new Spot(0, 0)), "shed"))
                .build());
        Entity sign = room.spawn(new Livery("red"));
        room.run(tx -> tx.setZone(sign, "shed"));
        TestClient ann = room.join("ann");
        List<Drift> drifts = Yard.driftOf(ann);
        assertThat(ann.world().exists(sign)).isTrue();

        room.run(tx -> tx.setAudience(sign, Livery.class, Audience.NOBODY));
        room.advance(ofSeconds(12));

        assertThat(ann.world().exists(sign)).isFalse();
        assertThat(drifts).isEmpty();
    }

    @Test
    void streamingEndsThoughTheRepairThatStartsItIsSlowToArrive() {
        Game game = Yard.GAME.toBuilder()
                .tickRate(5)
                .component(Loop.class, c -> c.checkedEvery(ofSeconds(1)))
                .component(Yard.Parcel.class, c -> c.checkedEvery(ofSeconds(1)))
                .build();
        TestRoom room = TestRoom.builder(game)
                .limits(Limits.DEFAULT.withClientBytesPerSecond(6000))
                .open();
        Random random = new Random(1);
        room.run(tx -> IntStream.range(0, 300)
                .forEach(i -> tx.spawn(new Wagon(
                        Entity.NONE, Entity.NONE, 0, 0, random.ints(80).boxed().toList()))));
        room.run(tx -> tx.setSpeed(0));
        TestClient ann = room.join("ann");

        room.world()
                .entities(Wagon.class)
                .forEach(wagon -> ann.simulator().corrupt(wagon, new Wagon(Entity.NONE, Entity.NONE, 0, 0, List.of())));
        room.advanceUntil(() -> ann.simulator().state() == Simulator.State.STREAMING);
        room.advance(ofSeconds(90));

        assertThat(ann.simulator().state()).isEqualTo(Simulator.State.IN_STEP);
        Yard.assertAgree(room, ann);
    }

    @Test
    void travelAndAChangeOfMapInTheMiddleOfARepairEndInStep() {
        Game game = Yard.GAME.toBuilder()
                .saved()
                .onArrive((tx, player, cargo) -> {})
                .map("north", tx -> tx.spawn(new Wagon(tx.spawn(new Loop(9, 9)), Entity.NONE, 0, 0, List.of())))
                .map("south", tx -> tx.spawn(new Loop(5, 5)))
                .build();
        TestRoom room = TestRoom.of(game);
        TestClient ann = room.join("ann", Link.delay(ofMillis(200)));
        TestClient ben = room.join("ben", Link.delay(ofMillis(200)));
        Entity wagon = room.world().entities(Wagon.class).get(0);
        List.of(ann, ben)
                .forEach(client ->
                        client.simulator().corrupt(wagon, new Wagon(Entity.NONE, Entity.NONE, 1, 1, List.of())));
        room.advanceUntil(() -> ann.simulator().state() == Simulator.State.REPAIRING);
        room.advance(ofMillis(700));

        CompletableFuture<Void> changed = room.handle().changeMap("south");
        room.run(tx -> tx.travel(ben.player(), "annex"));
        room.advanceUntil(() -> changed.isDone() && ben.room().equals("annex"));
        room.advance(ofSeconds(3));

        Yard.assertAgree(room, ann);
        Yard.assertAgree(room.room("annex"), ben);
    }

    private static List<Integer> cargo(int items) {
        return new Random(1).ints(items).boxed().toList();
    }
}
