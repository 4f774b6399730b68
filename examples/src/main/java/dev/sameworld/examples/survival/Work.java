package dev.sameworld.examples.survival;

import dev.sameworld.Entity;
import dev.sameworld.Player;
import dev.sameworld.Tx;
import dev.sameworld.examples.survival.Actions.Craft;
import dev.sameworld.examples.survival.Actions.Gather;
import dev.sameworld.examples.survival.Actions.Place;
import dev.sameworld.examples.survival.Catalog.Buildable;
import dev.sameworld.examples.survival.Catalog.Recipe;
import dev.sameworld.examples.survival.Catalog.Source;
import dev.sameworld.examples.survival.Land.Burning;
import dev.sameworld.examples.survival.Land.Position;
import dev.sameworld.examples.survival.Land.Regrowing;
import dev.sameworld.examples.survival.Land.Resource;
import dev.sameworld.examples.survival.Land.Structure;
import dev.sameworld.examples.survival.People.Busy;
import dev.sameworld.examples.survival.People.Effort;
import dev.sameworld.examples.survival.People.Survivor;
import java.time.Duration;

/** The predicted commands. A refusal at any line undoes the lines before it. */
final class Work {
    private static final double STAMINA_TO_GATHER = 4;

    private Work() {}

    static void gather(Tx tx, Player player, Gather gather) {
        Entity avatar = Checks.requireAlive(tx, player);
        Resource resource = tx.requireVisible(player, gather.target(), Resource.class);
        Source source = Checks.requireKnown(tx.singleton(Catalog.class).sources(), resource.kind(), "resource");
        Checks.requireAtHand(tx, player, gather.target());
        tx.require(resource.left() > 0, "there is nothing left to gather");
        tx.requireCooldown(avatar, new Busy(gather.target()), Checks.ACTION_TIME);

        Inventory inventory = tx.get(avatar, Inventory.class);
        boolean hasTool =
                source.tool().filter(tool -> inventory.count(tool) > 0).isPresent();
        tx.set(avatar, inventory.plus(source.item(), hasTool ? 2 : 1));
        tx.set(gather.target(), new Resource(resource.kind(), resource.left() - 1));
        tx.schedule(gather.target(), new Regrowing(), Duration.ofSeconds(source.regrowSeconds()));
        Effort.add(tx, avatar, STAMINA_TO_GATHER);
    }

    static void craft(Tx tx, Player player, Craft craft) {
        Entity avatar = Checks.requireAlive(tx, player);
        Recipe recipe = Checks.requireKnown(tx.singleton(Catalog.class).recipes(), craft.recipe(), "recipe");
        if (recipe.needsFire()) {
            tx.require(!craft.fire().equals(Entity.NONE), "you need a fire for that");
            tx.requireVisible(player, craft.fire(), Structure.class);
            Checks.requireAtHand(tx, player, craft.fire());
            tx.require(tx.has(craft.fire(), Burning.class), "that is not alight");
        }
        tx.requireCooldown(avatar, new Busy(Entity.NONE), Checks.ACTION_TIME);

        tx.update(
                avatar,
                Inventory.class,
                inventory -> inventory.minus(recipe.cost()).plus(craft.recipe(), 1));
    }

    static void place(Tx tx, Player player, Place place) {
        Entity avatar = Checks.requireAlive(tx, player);
        Buildable buildable =
                Checks.requireKnown(tx.singleton(Catalog.class).buildables(), place.buildable(), "buildable");
        Position spot = new Position(place.x(), place.y());
        double radius = buildable.footprint().radius();
        Checks.requireAtHand(tx, avatar, spot, radius, Entity.NONE);
        tx.require(Ground.open(tx, spot, radius + Ground.GAP), "there is no room there");
        tx.require(tx.near(spot.place(), radius + Ground.BODY, Survivor.class).isEmpty(), "someone is standing there");
        tx.requireCooldown(avatar, new Busy(Entity.NONE), Checks.ACTION_TIME);

        tx.update(avatar, Inventory.class, inventory -> inventory.minus(buildable.cost()));
        Entity built = tx.spawn(spot, buildable.footprint(), new Structure(place.buildable()));
        if (buildable.burnSeconds() > 0) {
            tx.schedule(built, new Burning(), Duration.ofSeconds(buildable.burnSeconds()));
        }
    }
}
