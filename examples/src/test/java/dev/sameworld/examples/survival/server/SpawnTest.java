package dev.sameworld.examples.survival.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Entity;
import dev.sameworld.World;
import dev.sameworld.examples.survival.Actions.Choice;
import dev.sameworld.examples.survival.Ground;
import dev.sameworld.examples.survival.Inventory;
import dev.sameworld.examples.survival.Land.Animal;
import dev.sameworld.examples.survival.Land.Footprint;
import dev.sameworld.examples.survival.Land.Position;
import dev.sameworld.examples.survival.Land.Resource;
import dev.sameworld.examples.survival.Land.Species;
import dev.sameworld.examples.survival.Land.Water;
import dev.sameworld.examples.survival.People.Calling;
import dev.sameworld.examples.survival.People.Cause;
import dev.sameworld.examples.survival.People.Survivor;
import dev.sameworld.testkit.TestClient;
import dev.sameworld.testkit.TestRoom;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SpawnTest {
    @Test
    void joinWithNoOptionsGetsADefaultCharacter() {
        TestClient ann = TestRoom.of(SurvivalRules.GAME).join("ann");

        Survivor survivor = ann.replica().get(ann.avatar(), Survivor.class);
        assertThat(survivor.calling()).isEqualTo(Calling.FORAGER);
        assertThat(survivor.name()).matches("Wanderer \\d{3}");
        assertThat(ann.replica().get(ann.avatar(), Inventory.class).items())
                .isEqualTo(Map.of("berries", 6, "fibre", 2));
    }

    @ParameterizedTest
    @EnumSource
    void chosenCharacterIsKeptOnAReturn(Calling calling) {
        TestRoom room = TestRoom.of(SurvivalRules.GAME);
        room.joinWith("ann", new Choice(calling, "Ann")).close();
        room.settle();

        TestClient ann = room.joinWith("ann", new Choice(Calling.HUNTER, "Other"));

        assertThat(ann.replica().get(ann.avatar(), Survivor.class)).isEqualTo(new Survivor(calling, "Ann"));
        assertThat(ann.replica().get(ann.avatar(), Inventory.class)).isEqualTo(Goods.kit(calling));
    }

    @Test
    void spawnAndRespawnAreSafeInManyValleys() {
        int valleys = Boolean.getBoolean("tests.long") ? 40 : 10;
        for (long seed = 0; seed < valleys; seed++) {
            TestRoom room = TestRoom.builder(SurvivalRules.GAME).seed(seed).open();
            Entity avatar = room.join("ann").avatar();
            assertSafe(room.world(), avatar, seed);

            // The first pond is spoilt, in turn by a wolf and by being picked bare.
            boolean wolf = seed % 2 == 0;
            room.run(tx -> {
                if (wolf) {
                    tx.spawn(new Position(0, 4), new Animal(Species.WOLF, 0));
                } else {
                    tx.near(Landscape.MIDDLE.place(), 22, Resource.class)
                            .forEach(node -> tx.set(node, new Resource("tree", 0)));
                }
                Life.harm(tx, avatar, 100, Cause.COLD);
                Life.respawn(tx, avatar);
            });
            assertSafe(room.world(), avatar, seed);
        }
    }

    @Test
    void bankThatIsBuiltUpAsFarAsTheRulesAllowStillHasASpot() {
        Clearing clearing = new Clearing();
        Position pond = new Position(-40, 0);
        for (int i = 0; i < 40; i++) {
            Position at = Landscape.around(pond, i * Math.PI / 20, 3 + Ground.GAP + 1.25);
            clearing.shelter(at.x(), at.y());
        }

        Position spot = clearing.room.compute(SpawnPoints::choose);

        assertThat(spot.distanceTo(pond)).isBetween(3 + Ground.BODY, 3 + Ground.GAP - Ground.BODY);
    }

    private static void assertSafe(World world, Entity avatar, long seed) {
        Position at = world.get(avatar, Position.class);
        Function<Entity, Double> toEdge =
                thing -> at.distanceTo(world.get(thing, Position.class)) - Ground.radius(world, thing);
        assertThat(world.entities(Footprint.class))
                .as("clear ground, seed %d", seed)
                .allMatch(thing -> toEdge.apply(thing) >= Ground.BODY);
        assertThat(world.entities(Water.class)).as("water, seed %d", seed).anyMatch(pond -> toEdge.apply(pond) < 3);
        assertThat(Warmth.ofZones(world, at)).as("frost, seed %d", seed).isNotNegative();
        assertThat(world.near(at.place(), 20, Animal.class))
                .as("wolves, seed %d", seed)
                .noneMatch(animal -> world.get(animal, Animal.class).species() == Species.WOLF);
        assertThat(world.near(at.place(), 12, Resource.class))
                .as("gatherables, seed %d", seed)
                .map(node -> world.get(node, Resource.class))
                .filteredOn(resource -> resource.left() > 0)
                .map(Resource::kind)
                .contains("tree", "boulder", "bush", "flax");
    }
}
