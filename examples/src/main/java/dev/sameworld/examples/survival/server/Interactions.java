package dev.sameworld.examples.survival.server;

import dev.sameworld.Entity;
import dev.sameworld.Player;
import dev.sameworld.Tx;
import dev.sameworld.examples.survival.Actions.Eat;
import dev.sameworld.examples.survival.Actions.Interact;
import dev.sameworld.examples.survival.Catalog;
import dev.sameworld.examples.survival.Catalog.Item;
import dev.sameworld.examples.survival.Checks;
import dev.sameworld.examples.survival.Inventory;
import dev.sameworld.examples.survival.Land.Animal;
import dev.sameworld.examples.survival.Land.Burning;
import dev.sameworld.examples.survival.Land.Pickup;
import dev.sameworld.examples.survival.Land.Structure;
import dev.sameworld.examples.survival.Land.Water;
import dev.sameworld.examples.survival.People.Busy;
import dev.sameworld.examples.survival.People.Vitals;
import java.time.Duration;
import java.util.Map;

/** The commands that are not predicted: they change the low-rate stats, or turn on who got there first. */
final class Interactions {
    static final Duration BURN_PER_WOOD = Duration.ofSeconds(60);
    private static final Duration FULL_FIRE = Duration.ofMinutes(10);

    @FunctionalInterface
    private interface Effect<T> {
        void apply(Tx tx, Entity avatar, Entity target, T component);
    }

    /** What can be done to a target that has the component which it needs. */
    private record Interaction<T>(Class<T> needs, Effect<T> effect) {
        void run(Tx tx, Player player, Entity target) {
            T component = tx.requireVisible(player, target, needs);
            Checks.requireAtHand(tx, player, target);
            tx.requireCooldown(tx.avatar(player), new Busy(target), Checks.ACTION_TIME);
            effect.apply(tx, tx.avatar(player), target, component);
        }
    }

    private static final Map<String, Interaction<?>> BY_ID = Map.of(
            "take", new Interaction<>(Pickup.class, Interactions::take),
            "drink", new Interaction<>(Water.class, Interactions::drink),
            "fuel", new Interaction<>(Structure.class, Interactions::fuel),
            "rest", new Interaction<>(Structure.class, Interactions::rest),
            "hunt", new Interaction<>(Animal.class, Interactions::hunt));

    private Interactions() {}

    static void interact(Tx tx, Player player, Interact interact) {
        Checks.requireAlive(tx, player);
        Checks.requireKnown(BY_ID, interact.interaction(), "interaction").run(tx, player, interact.target());
    }

    static void eat(Tx tx, Player player, Eat eat) {
        Entity avatar = Checks.requireAlive(tx, player);
        Item item = Checks.requireKnown(tx.singleton(Catalog.class).items(), eat.item(), "item");
        tx.require(item.food() > 0, "you cannot eat that");
        tx.requireCooldown(avatar, new Busy(Entity.NONE), Checks.ACTION_TIME);
        tx.update(avatar, Inventory.class, inventory -> inventory.minus(Map.of(eat.item(), 1)));
        tx.update(avatar, Vitals.class, vitals -> vitals.plus(0, -item.food(), 0, 0));
    }

    private static void take(Tx tx, Entity avatar, Entity target, Pickup pickup) {
        tx.update(avatar, Inventory.class, inventory -> inventory.plus(pickup.item(), pickup.count()));
        tx.despawn(target);
    }

    private static void drink(Tx tx, Entity avatar, Entity target, Water water) {
        tx.update(avatar, Vitals.class, vitals -> vitals.plus(0, 0, -25, 0));
    }

    private static void fuel(Tx tx, Entity avatar, Entity fire, Structure structure) {
        tx.require(structure.kind().equals("campfire"), "that does not burn");
        Duration burn = tx.remaining(fire, Burning.class).orElse(Duration.ZERO).plus(BURN_PER_WOOD);
        tx.require(burn.compareTo(FULL_FIRE) <= 0, "the fire is full");
        tx.update(avatar, Inventory.class, inventory -> inventory.minus(Map.of("wood", 1)));
        tx.schedule(fire, new Burning(), burn);
    }

    /** Trades food for health and breath. */
    private static void rest(Tx tx, Entity avatar, Entity target, Structure structure) {
        tx.require(structure.kind().equals("shelter"), "you cannot rest there");
        tx.require(tx.get(avatar, Vitals.class).hunger() < 90, "you are too hungry to rest");
        tx.update(avatar, Vitals.class, vitals -> vitals.plus(5, 3, 0, 25));
    }

    private static void hunt(Tx tx, Entity avatar, Entity target, Animal animal) {
        tx.require(tx.get(avatar, Inventory.class).count("spear") > 0, "you need a spear");
        Wildlife.strike(tx, target, animal);
    }
}
