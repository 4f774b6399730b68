package dev.sameworld.examples.survival.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Bytes;
import dev.sameworld.ContentSource;
import dev.sameworld.World;
import dev.sameworld.examples.survival.Actions.Gather;
import dev.sameworld.examples.survival.Actions.Place;
import dev.sameworld.examples.survival.Land.Crag;
import dev.sameworld.examples.survival.Land.Position;
import dev.sameworld.examples.survival.Land.Water;
import dev.sameworld.testkit.TestRoom;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TerrainTest {
    @Test
    void tilesHaveNotChangedUnderTheirVersion() {
        assertThat(Terrain.VERSION + " " + Terrain.bundled().pin().sha256())
                .as("a repository that has this version would refuse other tiles; raise Terrain.VERSION")
                .isEqualTo("1 a05da689b66c1d52d380c1fbd53bc303a0c0b8320e444fdd23bed0622c7c4dba");
    }

    @Test
    void pondsAndCragsComeFromTheTiles() {
        World world = TestRoom.of(SurvivalRules.GAME).world();
        assertThat(world.entities(Water.class)).hasSize(8);
        assertThat(world.entities(Crag.class)).hasSize(14);
    }

    @Test
    void nothingIsDoneOnATileThatThePinnedPackageLacks() {
        Clearing clearing = new Clearing();
        var eastOnly = dev.sameworld.Content.of(Terrain.NAME, "east", Map.of("tiles/0_0.txt", Bytes.EMPTY));
        clearing.room.stop();
        clearing.room.start(SurvivalRules.GAME.toBuilder()
                .contentFrom(ContentSource.of(Terrain.bundled(), eastOnly))
                .build());
        clearing.room.run(tx -> tx.pinContent(Terrain.NAME, "east", (later, loaded) -> {}));
        clearing.room.advanceUntil(clearing.ann::connected);
        clearing.set(new Position(0, 1));
        clearing.give(Map.of("wood", 3, "stone", 2));
        clearing.room.settle();

        clearing.assertRefused(new Place("campfire", -2, 1), "that place is not on an active tile");
        clearing.assertRefused(new Gather(clearing.tree(-2, 1)), "that place is not on an active tile");
        clearing.act(new Place("campfire", 2, 1));
    }
}
