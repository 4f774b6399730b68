package dev.sameworld.examples.survival.server;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Entity;
import dev.sameworld.examples.survival.Actions.Interact;
import dev.sameworld.examples.survival.Climate.Season;
import dev.sameworld.examples.survival.Land.Animal;
import dev.sameworld.examples.survival.Land.Burning;
import dev.sameworld.examples.survival.Land.Pickup;
import dev.sameworld.examples.survival.Land.Position;
import dev.sameworld.examples.survival.Land.Spawner;
import dev.sameworld.examples.survival.Land.Species;
import dev.sameworld.examples.survival.People.Vitals;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WildlifeTest extends Clearing {
    @Test
    void spawnerFillsUpAndReplacesWhatIsLost() {
        room.spawn(new Position(30, 0), new Spawner(Species.DEER, 2));
        room.advance(ofMinutes(2));
        List<Entity> herd = room.world().entities(Animal.class);
        assertThat(herd)
                .hasSize(2)
                .allSatisfy(deer -> assertThat(
                                ann.replica().get(deer, Position.class).distanceTo(new Position(30, 0)))
                        .isBetween(0.1, 13.0));

        room.run(tx -> tx.despawn(herd.get(0)));
        room.advance(ofSeconds(31));

        assertThat(room.world().entities(Animal.class)).hasSize(2).contains(herd.get(1));
    }

    @Test
    void deerFleesFromPeople() {
        Entity deer = animal(Species.DEER, 1, 0);

        room.advance(ofSeconds(1));

        assertThat(room.world().get(deer, Position.class).x()).isGreaterThan(4.9);
    }

    @Test
    void wolfHuntsOnlyByNightAndNotByAFire() {
        animal(Species.WOLF, 8, 0);
        setTime(Season.SUMMER, 12);
        room.advance(ofSeconds(10));
        Entity fire = fire(0, 2);
        setTime(Season.SUMMER, 22);
        room.advance(ofSeconds(10));
        assertThat(anns(Vitals.class).health()).isEqualTo(100);

        room.run(tx -> tx.cancel(fire, Burning.class));
        room.advance(ofSeconds(8));
        assertThat(anns(Vitals.class).health()).isLessThan(90);
    }

    @Test
    void woundedWolfFightsBackAndLeavesMeatThatRots() {
        give(Map.of("spear", 1));
        Entity wolf = animal(Species.WOLF, 1, 0);

        IntStream.range(0, 3).forEach(blow -> act(new Interact(wolf, "hunt")));

        assertThat(room.world().exists(wolf)).isFalse();
        assertThat(anns(Vitals.class).health()).isLessThan(90);
        Entity meat =
                room.world().near(anns(Position.class).place(), 2, Pickup.class).get(0);
        assertThat(room.world().get(meat, Pickup.class)).isEqualTo(new Pickup("meat", 3));
        room.advance(Pickups.ROTS_AFTER);
        assertThat(room.world().exists(meat)).isFalse();
    }
}
