package dev.sameworld.examples.survival.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Entity;
import dev.sameworld.examples.survival.Actions.Craft;
import dev.sameworld.examples.survival.Actions.Eat;
import dev.sameworld.examples.survival.Actions.Gather;
import dev.sameworld.examples.survival.Actions.Interact;
import dev.sameworld.examples.survival.Actions.Place;
import dev.sameworld.examples.survival.Checks;
import dev.sameworld.examples.survival.Land.Burning;
import dev.sameworld.examples.survival.Land.Pickup;
import dev.sameworld.examples.survival.Land.Position;
import dev.sameworld.examples.survival.Land.Resource;
import dev.sameworld.examples.survival.Land.Species;
import dev.sameworld.examples.survival.People.Cause;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * The seven checks, for each of the four commands. Two pairings have no meaning: Place aims at a spot, so it has no target that
 * could be gone, and only Place puts anything down, so only it has placement rules.
 */
class ChecksTest extends Clearing {
    enum Command {
        GATHER,
        CRAFT,
        PLACE,
        INTERACT
    }

    private Entity target = Entity.NONE;

    @BeforeEach
    void pack() {
        give(Map.of("wood", 9, "stone", 9, "meat", 9));
    }

    /** A command that is good but for what a test changes, aimed at this point. */
    private Object aimed(Command command, double x, double y) {
        target = switch (command) {
            case GATHER -> tree(x, y);
            case CRAFT, INTERACT -> fire(x, y);
            case PLACE -> Entity.NONE;
        };
        return switch (command) {
            case GATHER -> new Gather(target);
            case CRAFT -> new Craft("roast", target);
            case PLACE -> new Place("campfire", x, y);
            case INTERACT -> new Interact(target, "fuel");
        };
    }

    @ParameterizedTest
    @EnumSource
    void goodCommandPassesEveryCheck(Command command) {
        Map<String, Integer> before = items();

        act(aimed(command, 2.75, 0));

        assertThat(items()).isNotEqualTo(before);
    }

    @ParameterizedTest
    @EnumSource
    void playerMustBeAlive(Command command) {
        room.run(tx -> Life.harm(tx, ann.avatar(), 100, Cause.WOLF));

        assertRefused(aimed(command, 2, 0), "you are dead");
    }

    @ParameterizedTest
    @EnumSource(names = {"GATHER", "CRAFT", "INTERACT"})
    void targetMustExist(Command command) {
        Object sent = aimed(command, 2, 0);
        room.run(tx -> tx.despawn(target));

        assertRefused(sent, "the target is not in sight");
    }

    @ParameterizedTest
    @EnumSource(names = {"GATHER", "CRAFT", "INTERACT"})
    void targetMustBeInSight(Command command) {
        assertRefused(aimed(command, 70, 0), "the target is not in sight");
    }

    @Test
    void targetMustBeOfTheRightSort() {
        Entity pickup = room.spawn(new Position(1, 0), new Pickup("wood", 1));

        assertRefused(new Gather(pickup), "the target is not in sight");
        assertRefused(new Craft("roast", pickup), "the target is not in sight");
        assertRefused(new Craft("roast", Entity.NONE), "you need a fire for that");
        assertRefused(new Interact(pickup, "drink"), "the target is not in sight");
        assertRefused(new Interact(shelter(0, 2), "fuel"), "that does not burn");
        assertRefused(new Interact(fire(-2, 0), "rest"), "you cannot rest there");
    }

    @ParameterizedTest
    @EnumSource
    void targetMustBeInReach(Command command) {
        assertRefused(aimed(command, 3.25, 0), "the target is out of reach");
    }

    @ParameterizedTest
    @EnumSource
    void rockInBetweenBlocksTheLineOfUse(Command command) {
        Entity rock = boulder(1.25, 0);
        Object sent = aimed(command, 2.75, 0);
        assertRefused(sent, "something is in the way");

        room.run(tx -> tx.despawn(rock));
        act(sent);
    }

    @ParameterizedTest
    @EnumSource
    void cornerOfAShelterBlocksTheLineOfUse(Command command) {
        shelter(1.25, 1.125);

        assertRefused(aimed(command, 2.75, 0), "something is in the way");
    }

    @Test
    void lowThingsAndThoseBesideTheLineDoNotBlockIt() {
        fire(1, 0);
        boulder(1.25, 1);
        boulder(-1.25, 0);

        act(new Gather(tree(2.75, 0)));

        assertThat(items()).containsEntry("wood", 10);
    }

    @ParameterizedTest
    @CsvSource({
        "GATHER, there is nothing left to gather",
        "CRAFT, you need 1 more meat",
        "PLACE, you need 3 more wood",
        "INTERACT, you need 1 more wood"
    })
    void requiredItemsMustExist(Command command, String reason) {
        Object sent = aimed(command, 2, 0);
        give(Map.of("stone", 2));
        room.run(tx -> tx.each(Resource.class, (node, resource) -> tx.set(node, new Resource(resource.kind(), 0))));

        assertRefused(sent, reason);
    }

    @Test
    void cookingNeedsAFlameAndHuntingASpear() {
        Entity fire = fire(2, 0);
        room.run(tx -> tx.cancel(fire, Burning.class));

        assertRefused(new Craft("roast", fire), "that is not alight");
        assertRefused(new Interact(animal(Species.WOLF, 0, 1), "hunt"), "you need a spear");
    }

    @Test
    void nothingIsPlacedInWaterOrAgainstAnotherThing() {
        pond(0, 5);
        tree(3.5, 0);
        fire(-2, 0);

        assertRefused(new Place("campfire", 0, 2.5), "there is no room there");
        assertRefused(new Place("campfire", 2, 0), "there is no room there");
        assertRefused(new Place("campfire", -2, 0), "there is no room there");
        act(new Place("campfire", 0, -2));
    }

    @Test
    void nothingIsPlacedOnAPersonOrOutsideTheValley() {
        join("bob", 2, 0);
        assertRefused(new Place("campfire", 2, 0.5), "someone is standing there");
        assertRefused(new Place("campfire", 0, 0), "someone is standing there");

        set(new Position(89, 0));
        assertRefused(new Place("campfire", 91, 0), "there is no room there");
    }

    @ParameterizedTest
    @EnumSource
    void cooldownMustHavePassed(Command command) {
        Object second = aimed(command, -2, 0);
        ann.await(ann.send(aimed(command, 2, 0)));
        assertThatThrownBy(() -> ann.await(ann.send(second))).hasMessage("it is too soon to do that again");

        room.advance(Checks.ACTION_TIME);
        act(second);
    }

    @Test
    void whatIsNamedMustBeInTheAuthoritativeData() {
        assertRefused(new Gather(room.spawn(new Position(0, 2), new Resource("gold", 5))), "there is no such resource");
        assertRefused(new Craft("wood", Entity.NONE), "there is no such recipe");
        assertRefused(new Place("castle", 2, 0), "there is no such buildable");
        assertRefused(new Interact(fire(-2, 0), "duplicate"), "there is no such interaction");
        assertRefused(new Eat("cake"), "there is no such item");
    }
}
