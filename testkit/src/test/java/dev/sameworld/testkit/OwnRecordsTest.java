package dev.sameworld.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Entity;
import dev.sameworld.Refusal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Records that have code of their own. */
class OwnRecordsTest {

    record Item(String kind, int count) {
        @Override
        public boolean equals(Object other) {
            return other instanceof Item item && kind.equals(item.kind);
        }

        @Override
        public int hashCode() {
            return kind.hashCode();
        }
    }

    record Chest(List<Item> items) {}

    @Test
    void changeThatEqualsOverlooksIsSentAndRolledBack() {
        TestRoom room = TestRoom.of(
                Field.game().component(Item.class).component(Chest.class).build());
        TestClient ann = room.join("ann");
        Entity loot = room.spawn(new Item("gold", 1), new Chest(List.of(new Item("gem", 1))));
        room.settle();

        room.run(tx -> {
            tx.set(loot, new Item("gold", 2));
            tx.set(loot, new Chest(List.of(new Item("gem", 2))));
        });
        assertThatThrownBy(() -> room.run(tx -> {
                    tx.set(loot, new Item("gold", 99));
                    throw new Refusal("no");
                }))
                .isInstanceOf(Refusal.class);
        room.settle();

        assertThat(room.world().get(loot, Item.class).count()).isEqualTo(2);
        assertThat(ann.replica().get(loot, Item.class).count()).isEqualTo(2);
        assertThat(ann.replica().get(loot, Chest.class).items().get(0).count()).isEqualTo(2);
    }

    record Stock(Map<String, Integer> counts, Set<String> tags) {
        Stock {
            counts = Map.copyOf(counts);
            tags = new HashSet<>(tags);
        }

        static Stock of(int size) {
            Map<String, Integer> counts =
                    IntStream.range(0, size).boxed().collect(Collectors.toMap(i -> "item " + i, i -> i));
            return new Stock(counts, counts.keySet());
        }
    }

    @Test
    void constructorThatCopiesItsSetsAndMapsOutOfOrderStillTravels() {
        TestRoom room = TestRoom.of(Field.game()
                .component(Stock.class)
                .command(Stock.class, (tx, player, stock) -> tx.set(tx.avatar(player), stock))
                .build());
        TestClient ann = room.join("ann");
        room.run(tx -> tx.set(ann.avatar(), Stock.of(1000)));
        room.settle();
        assertThat(ann.disconnection()).isEmpty();
        long before = ann.bytesReceived();

        ann.await(ann.send(Stock.of(1001)));

        assertThat(ann.replica().get(ann.avatar(), Stock.class)).isEqualTo(Stock.of(1001));
        assertThat(ann.bytesReceived() - before).isLessThan(100);
    }

    record Deck(List<Integer> cards) {
        Deck {
            cards = new ArrayList<>(cards);
        }
    }

    @Test
    void constructorThatMakesAMutableCopyDoesNotOpenTheWorldToReaders() {
        TestRoom room = TestRoom.of(Field.game().component(Deck.class).build());
        Entity deck = room.spawn(new Deck(List.of(1, 2)));

        assertThatThrownBy(() -> room.run(tx -> {
                    tx.get(deck, Deck.class).cards().clear();
                    throw new Refusal("no");
                }))
                .isInstanceOf(Refusal.class);

        assertThat(room.world().get(deck, Deck.class).cards()).containsExactly(1, 2);
    }
}
