package dev.sameworld.testkit;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Tx;
import dev.sameworld.testkit.Field.Health;
import dev.sameworld.testkit.Field.Name;
import dev.sameworld.testkit.Field.Position;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class BytesOnTheWireTest {
    record Item(int id, String label, int count) {}

    record Chest(List<Item> items, Set<Integer> seen, Map<String, Item> byName) {}

    private static long bytesOf(TestRoom room, TestClient client, int ticks, Consumer<Tx> eachTick) {
        long before = client.bytesReceived();
        for (int tick = 0; tick < ticks; tick++) {
            room.run(eachTick);
            room.tick(1);
        }
        return client.bytesReceived() - before;
    }

    static Stream<Arguments> oneItemChanges() {
        Item fresh = new Item(5000, "fresh", 1);
        return Stream.of(
                change("list item", chest -> chest.items().set(500, new Item(500, "item 500", 2))),
                change("list insert", chest -> chest.items().add(0, fresh)),
                change("list removal", chest -> chest.items().remove(700)),
                change("list rotation", chest -> Collections.rotate(chest.items(), -1)),
                change("set insert", chest -> chest.seen().add(1001)),
                change("set removal", chest -> chest.seen().remove(1000)),
                change("map value", chest -> chest.byName().put("item 500", fresh)),
                change("map removal", chest -> chest.byName().remove("item 77")));
    }

    private static Arguments change(String name, Consumer<Chest> change) {
        return Arguments.of(name, change);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("oneItemChanges")
    void changingOneItemOfAThousandSendsAboutThatItem(String name, Consumer<Chest> change) {
        Chest chest = new Chest(new ArrayList<>(), new HashSet<>(), new HashMap<>());
        for (int i = 0; i < 1000; i++) {
            chest.items().add(new Item(i, "item " + i, 1));
            chest.seen().add(2 * i);
            chest.byName().put("item " + i, chest.items().get(i));
        }
        TestRoom room = TestRoom.of(Game.named("chests").component(Chest.class).build());
        Entity entity = room.spawn(chest);
        TestClient ann = room.join("ann");
        room.advance(ofSeconds(1));
        change.accept(chest);

        long bytes = bytesOf(room, ann, 2, tx -> tx.set(entity, chest));

        assertThat(bytes).isBetween(1L, 24L);
        assertThat(ann.replica().get(entity, Chest.class)).isEqualTo(chest);
    }

    @Test
    void steadyMovementCostsUnderATenthOfABitAnEntityAndStillnessNothing() {
        TestRoom room = TestRoom.of(Field.game().build());
        room.run(tx -> IntStream.range(0, 1000).forEach(i -> tx.spawn(new Position(i, 0))));
        TestClient ann = room.join("ann");
        Consumer<Tx> walk = tx ->
                tx.each(Position.class, (entity, at) -> tx.set(entity, new Position(at.x() + 0.25, at.y() - 0.5)));
        bytesOf(room, ann, 30, walk);

        assertThat(bytesOf(room, ann, 10, tx -> {})).isZero();
        bytesOf(room, ann, 2, walk);
        assertThat(8.0 * bytesOf(room, ann, 64, walk) / 64 / 1000).isBetween(0.01, 0.1);
    }

    @Test
    void changeSmallerThanAStepIsNotSentButAddsUp() {
        TestRoom room = TestRoom.of(Field.game().build());
        TestClient ann = room.join("ann");
        room.advance(ofSeconds(1));
        Consumer<Tx> creep = tx -> tx.update(ann.avatar(), Position.class, at -> new Position(at.x() + 0.001, 0));

        assertThat(bytesOf(room, ann, 4, creep)).isZero();
        bytesOf(room, ann, 4, creep);

        assertThat(ann.replica().get(ann.avatar(), Position.class).x()).isEqualTo(0.01);
    }

    @Test
    void gameAndComponentEachHaveTheirOwnSendRate() {
        TestRoom room = TestRoom.of(Field.game()
                .tickRate(60)
                .sendRate(20)
                .component(Name.class, c -> c.sendRate(2))
                .system(
                        "change",
                        tx -> tx.players().forEach(player -> {
                            tx.set(tx.avatar(player), new Position(tx.tick(), 0));
                            tx.set(tx.avatar(player), new Name("at " + tx.tick()));
                        }))
                .build());
        TestClient ann = room.join("ann");
        List<Class<?>> changes = new ArrayList<>();
        ann.onChanged(Position.class, (entity, value, before) -> changes.add(Position.class));
        ann.onChanged(Name.class, (entity, value, before) -> changes.add(Name.class));

        room.advance(ofMillis(5020));

        assertThat(Collections.frequency(changes, Position.class)).isEqualTo(100);
        assertThat(Collections.frequency(changes, Name.class)).isEqualTo(10);
    }

    @Test
    void largeFirstViewIsCompressed() {
        TestRoom room = TestRoom.of(Field.game().build());
        room.run(
                tx -> IntStream.range(0, 5000).forEach(i -> tx.spawn(new Name("a rather long name"), new Health(100))));

        TestClient ann = room.join("ann");

        assertThat(ann.replica().entities(Name.class)).hasSize(5000);
        assertThat(ann.bytesReceived()).isLessThan(5000 * 4);
    }
}
