package dev.sameworld.testkit;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Audience;
import dev.sameworld.Disconnected;
import dev.sameworld.Entity;
import dev.sameworld.Place;
import dev.sameworld.testkit.Field.Bag;
import dev.sameworld.testkit.Field.Blob;
import dev.sameworld.testkit.Field.Health;
import dev.sameworld.testkit.Field.Position;
import dev.sameworld.testkit.Field.Said;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Bugs that other engines have shipped. */
class KnownFaultsTest {
    @Test
    void entityThatLeavesAndReturnsWithinOneFrameIsOneLiveEntity() {
        TestRoom room = TestRoom.of(Field.withSight(10).build());
        TestClient ann = room.join("ann");
        Entity deer = room.spawn(new Position(5, 0), new Health(9));
        room.settle();
        List<String> story = new ArrayList<>();
        ann.onAdded(Health.class, (entity, health) -> story.add("added"));
        ann.onRemoved(Health.class, (entity, health) -> story.add("removed"));

        ann.pause();
        room.run(tx -> tx.set(deer, new Position(50, 0)));
        room.tick(2);
        room.run(tx -> tx.set(deer, new Position(6, 0)));
        room.tick(2);
        ann.update();
        assertThat(story).containsExactly("added", "removed", "added");

        ann.resume();
        room.run(tx -> tx.set(deer, new Position(7, 0)));
        room.settle();
        assertThat(ann.world().entities(Health.class)).containsExactly(deer);
        assertThat(ann.world().get(deer, Position.class)).isEqualTo(new Position(7, 0));
    }

    @Test
    void listThatGrowsInTheTickOfItsFirstSightHasTheItemOnce() {
        TestRoom room = TestRoom.of(Field.withSight(10).build());
        TestClient ann = room.join("ann");
        Entity chest = room.spawn(new Position(50, 0), new Bag(List.of(1)));
        room.settle();

        room.run(tx -> {
            tx.set(chest, new Position(5, 0));
            tx.set(chest, new Bag(List.of(1, 2)));
        });
        room.settle();

        assertThat(ann.world().get(chest, Bag.class).items()).containsExactly(1, 2);
    }

    @Test
    void unchangedComponentArrivesWithTheNextUpdateOnceItMayBeSeen() {
        TestRoom room = TestRoom.of(Field.game()
                .component(Bag.class, c -> c.audience(Audience.ofGroups("thieves")))
                .build());
        TestClient ann = room.join("ann");
        Entity chest = room.spawn(new Position(1, 0), new Bag(List.of(7)));
        room.settle();
        assertThat(ann.replica().has(chest, Bag.class)).isFalse();

        room.run(tx -> tx.setGroups(ann.player(), Set.of("thieves")));
        room.tick(1);
        ann.update();

        assertThat(ann.replica().get(chest, Bag.class)).isEqualTo(new Bag(List.of(7)));
    }

    @Test
    void hugeFirstViewArrivesWholeAndOthersDoNotStall() {
        TestRoom room = TestRoom.of(Field.withSight(100)
                .system(
                        "walk",
                        tx -> tx.players().stream()
                                .limit(1)
                                .forEach(first -> tx.update(
                                        tx.avatar(first), Position.class, at -> new Position(at.x() + 0.01, 0))))
                .build());
        TestClient ann = room.join("ann");
        room.run(tx -> tx.teleport(ann.avatar(), new Position(1000, 0)));
        Blob map = Field.noise(5 << 20);
        Entity atlas = room.spawn(new Position(1, 1), map);
        room.run(tx -> IntStream.range(0, 40_000).forEach(i -> tx.spawn(new Position(i % 50, 1), new Health(i % 100))));
        room.settle();
        List<Long> annsTicks = new ArrayList<>();
        ann.onUpdate(diff -> annsTicks.add(ann.replica().tick()));

        TestClient bob = room.join("bob", Link.delay(ofMillis(30)));

        assertThat(bob.replica().entities(Health.class)).hasSize(40_000);
        assertThat(bob.replica().get(atlas, Blob.class)).isEqualTo(map);
        assertThat(annsTicks).hasSizeGreaterThan(50);
        assertThat(annsTicks.get(annsTicks.size() - 1) - annsTicks.get(0)).isEqualTo(annsTicks.size() - 1);
    }

    @Test
    void clientThatStopsReadingCostsBoundedBytesAndThenGetsTheNewestState() {
        TestRoom room = crowd();
        TestClient ann = room.join("ann");
        TestClient bob = room.join("bob");
        long before = ann.bytesReceived();

        ann.pause();
        room.advance(Duration.ofMinutes(2));

        assertThat(ann.bytesReceived() - before).isLessThan(70_000);
        assertThat(bob.bytesReceived()).isGreaterThan(400_000);
        assertThat(room.world().tick() - bob.replica().tick()).isLessThanOrEqualTo(1);
        ann.resume();
        room.advance(ofSeconds(1));
        assertThat(ann.connected()).isTrue();
        ann.replica()
                .each(
                        Position.class,
                        (entity, at) -> assertThat(at).isEqualTo(bob.replica().get(entity, Position.class)));
        assertThat(ann.bytesReceived() - before).isLessThan(100_000);
    }

    @Test
    void clientThatLeavesTooManyEventsUnreadIsToldWhy() {
        TestRoom room = TestRoom.of(Field.game()
                .system(
                        "chatter",
                        tx -> IntStream.range(0, 50)
                                .forEach(i ->
                                        tx.emit(new Said("line " + tx.random().nextLong()))))
                .build());
        TestClient ann = room.join("ann");
        TestClient bob = room.join("bob");

        ann.pause();
        room.advance(ofSeconds(20));
        ann.update();

        assertThat(Field.reasonOf(ann)).isEqualTo(Disconnected.Reason.TOO_SLOW);
        assertThat(bob.connected()).isTrue();
    }

    @Test
    void nanPositionIsRefusedBeforeItIsIndexedSentOrSaved() {
        TestRoom room = TestRoom.of(Field.withSight(10).saved().build());
        TestClient ann = room.join("ann");
        Entity ball = room.spawn(new Position(1, 1));

        assertThatThrownBy(() -> room.run(tx -> tx.set(ball, new Position(1, Double.NaN))))
                .hasMessage("Position.y is NaN, but must be a finite number");
        room.settle();

        assertThat(room.world().near(Place.of(1, 1), 0.5)).containsExactly(ball);
        assertThat(ann.world().get(ball, Position.class)).isEqualTo(new Position(1, 1));
        room.stop();
        room.start();
        assertThat(room.world().get(ball, Position.class)).isEqualTo(new Position(1, 1));
    }

    @Test
    void changeAppliesAfterAnyLengthOfRest() {
        TestRoom room = TestRoom.of(Field.game().build());
        TestClient ann = room.join("ann");
        Entity rock = room.spawn(new Position(0, 0));
        room.tick(1);
        room.run(tx -> tx.set(rock, new Position(1, 0)));

        for (int rest : new int[] {40_000, 65_536}) {
            room.tick(rest);
            room.run(tx -> tx.set(rock, new Position(rest, 0)));
            room.settle();
            assertThat(ann.world().get(rock, Position.class)).isEqualTo(new Position(rest, 0));
        }
    }

    @Test
    void gameThatStopsDrawingStaysConnectedToAQuietRoom() {
        TestRoom room = TestRoom.of(Field.game().build());
        TestClient ann = room.join("ann");

        ann.pause();
        room.advance(Duration.ofMinutes(10));
        ann.resume();

        ann.await(ann.send(new Field.Rename("Ann")));
        assertThat(ann.replica().get(ann.avatar(), Field.Name.class).text()).isEqualTo("Ann");
    }

    private static TestRoom crowd() {
        return TestRoom.of(Field.game()
                .onCreate(tx -> IntStream.range(0, 200).forEach(i -> tx.spawn(new Position(i, 0))))
                .system(
                        "wander",
                        tx -> tx.each(
                                Position.class,
                                (entity, at) -> tx.set(
                                        entity,
                                        new Position(at.x() + tx.random().nextDouble(), at.y()))))
                .build());
    }
}
