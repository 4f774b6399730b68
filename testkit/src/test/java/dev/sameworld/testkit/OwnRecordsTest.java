package dev.sameworld.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Entity;
import dev.sameworld.Refusal;
import java.util.List;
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
}
