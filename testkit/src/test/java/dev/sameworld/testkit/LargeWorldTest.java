package dev.sameworld.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Game;
import org.junit.jupiter.api.Test;

class LargeWorldTest {
    record At(int x, int y) {}

    record Season(int day) {}

    @Test
    void firstViewIsWholeThoughTheIndexTakesSeveralSends() {
        TestRoom room = TestRoom.of(Game.named("plain")
                .component(At.class, c -> c.location().visibleWithin(25).temporary())
                .singleton(new Season(3))
                .onFirstJoin((tx, player) -> tx.spawnAvatar(player, new At(0, 0)))
                .build());
        room.run(tx -> {
            for (int i = 50_000; i > 0; i--) {
                tx.spawn(new At(10 * i, 0));
            }
        });

        TestClient ann = room.join("ann");

        assertThat(ann.replica().entities(At.class)).hasSize(3);
        assertThat(ann.replica().singleton(Season.class)).isEqualTo(new Season(3));
    }
}
