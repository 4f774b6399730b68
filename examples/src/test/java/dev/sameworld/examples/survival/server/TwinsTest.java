package dev.sameworld.examples.survival.server;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Entity;
import dev.sameworld.examples.survival.Actions.Craft;
import dev.sameworld.examples.survival.Actions.Gather;
import dev.sameworld.examples.survival.Actions.Place;
import dev.sameworld.examples.survival.Actions.Walk;
import dev.sameworld.examples.survival.Land.Footprint;
import dev.sameworld.examples.survival.Land.Height;
import dev.sameworld.examples.survival.Land.Position;
import dev.sameworld.examples.survival.Land.Resource;
import dev.sameworld.examples.survival.Land.Structure;
import dev.sameworld.examples.survival.People.Cause;
import dev.sameworld.examples.survival.People.Vitals;
import dev.sameworld.examples.survival.People.Winded;
import dev.sameworld.testkit.Twins;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** The page's twins do what the Java handlers do, and refuse what they refuse. */
class TwinsTest extends Clearing {
    private static final Path TWINS = Path.of("src/main/resources/dev/sameworld/examples/survival/page/twins.js");

    @Test
    void walkingAgrees() {
        boulder(3, 0.25);
        pond(12, -2);
        room.spawn(new Position(1, 0), new Footprint(0.4, Height.FLAT));
        room.settle();

        try (Twins twins = Twins.check(ann, TWINS)) {
            walk(new Walk(1, 0, false), 3);
            walk(new Walk(0.75, -0.25, true), 1);
            set(new Winded());
            set(new Vitals(100, 0, 0, 0, 37));
            set(new Position(88, 0));
            walk(new Walk(1, 1, true), 1);
            set(new Position(3, 0.25));
            walk(new Walk(-1, 0, false), 0.5);
            room.run(tx -> Life.harm(tx, ann.avatar(), 100, Cause.WOLF));
            walk(new Walk(1, 0, false), 0.5);
        }
    }

    @Test
    void gatheringCraftingAndPlacingAgree() {
        Entity tree = tree(2, 0);
        Entity rock = boulder(0, 1.25);
        Entity fire = fire(-2, 0);
        Entity shelter = shelter(-3, -2);
        Entity hiddenFire = fire(0, 2.75);
        join("bob", 1.5, -2);
        List<Object> commands = List.of(
                new Gather(tree),
                new Gather(rock),
                new Gather(fire),
                new Gather(tree(0.25, 2.75)),
                new Gather(tree(9, 0)),
                new Gather(room.spawn(new Position(1, 0), new Resource("tree", 0))),
                new Gather(room.spawn(new Position(1, 0), new Resource("gold", 1))),
                new Craft("rope", Entity.NONE),
                new Craft("cake", Entity.NONE),
                new Craft("roast", Entity.NONE),
                new Craft("roast", fire),
                new Craft("roast", shelter),
                new Craft("roast", hiddenFire),
                new Place("castle", 0, -2),
                new Place("campfire", 0, -9),
                new Place("campfire", -1, 0),
                new Place("campfire", 1.5, -2),
                new Place("campfire", 0.25, -2.75),
                new Place("shelter", 0.75, -3.5));
        List<String> placed = new ArrayList<>();
        Map<String, Integer> plenty = Map.of("wood", 9, "stone", 9, "fibre", 3, "rope", 2, "meat", 1, "axe", 1);

        try (Twins twins = Twins.check(ann, TWINS)) {
            for (Map<String, Integer> items : List.of(Map.<String, Integer>of(), plenty, Map.of("wood", 99))) {
                for (Object command : commands) {
                    give(items);
                    room.advance(ofSeconds(1));
                    // Twice, so that the second meets the cooldown.
                    List<CompletableFuture<Void>> results = List.of(ann.send(command), ann.send(command));
                    room.advanceUntil(() -> results.get(1).isDone());
                    room.run(tx -> tx.entities(Structure.class).stream()
                            .filter(built -> !Set.of(fire, shelter, hiddenFire).contains(built))
                            .forEach(built -> {
                                placed.add(tx.get(built, Structure.class).kind());
                                tx.despawn(built);
                            }));
                }
            }
            room.run(tx -> Life.harm(tx, ann.avatar(), 100, Cause.WOLF));
            assertRefused(new Gather(rock), "you are dead");
        }
        assertThat(placed).containsExactly("campfire", "shelter");
    }
}
