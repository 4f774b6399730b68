package dev.sameworld.examples.voxel;

import dev.sameworld.Entity;
import dev.sameworld.Owner;
import dev.sameworld.Place;
import dev.sameworld.Player;
import dev.sameworld.Tx;
import dev.sameworld.examples.voxel.Voxel.Defeated;
import dev.sameworld.examples.voxel.Voxel.Health;
import dev.sameworld.examples.voxel.Voxel.Hurt;
import dev.sameworld.examples.voxel.Voxel.Look;
import dev.sameworld.examples.voxel.Voxel.Person;
import dev.sameworld.examples.voxel.Voxel.Position;
import dev.sameworld.examples.voxel.Voxel.Respawning;
import dev.sameworld.examples.voxel.Voxel.Strike;
import java.time.Duration;

/** Arriving, fighting, falling and getting up again. */
final class Life {
    record Swinging() {}

    static final int FULL = 100;

    private static final double HALF_WIDTH = 0.3;
    private static final double HEIGHT = 1.8;
    private static final double STRIKE_REACH = 4.5;
    private static final int STRIKE_DAMAGE = 20;
    private static final int HIGHEST_START = 63;
    private static final int LOWEST_START = -32;

    private Life() {}

    /** The player owns their person, so walking needs no round trip. Health stays the server's. */
    static void arrive(Tx tx, Player player) {
        Person person = new Person(
                "Guest " + tx.random().nextInt(1000, 10_000), tx.random().nextInt(360));
        Entity avatar = tx.spawnAvatar(player, start(tx), new Look(0, 0), person, new Health(FULL));
        tx.setOwner(avatar, Owner.of(player));
    }

    static void strike(Tx tx, Player player, Strike strike) {
        Entity avatar = requireAlive(tx, player);
        tx.requireVisible(player, strike.target(), Health.class);
        tx.require(!strike.target().equals(avatar), "you cannot strike yourself");
        // Where the striker's screen had them, which is a round trip ago.
        tx.require(
                tx.seenBy(player).near(tx.place(avatar), STRIKE_REACH).contains(strike.target()),
                "they are out of reach");
        tx.requireCooldown(avatar, new Swinging(), Duration.ofMillis(300));
        harm(tx, strike.target(), STRIKE_DAMAGE, tx.get(avatar, Position.class), tx.get(avatar, Person.class));
    }

    static void harm(Tx tx, Entity victim, int damage, Position from, Person by) {
        int points = tx.get(victim, Health.class).points();
        if (points == 0) {
            return;
        }
        tx.set(victim, new Health(Math.max(0, points - damage)));
        tx.emitAt(victim, new Hurt(victim, from));
        if (damage >= points) {
            tx.schedule(victim, new Respawning(), Duration.ofSeconds(3));
            tx.emit(new Defeated(tx.get(victim, Person.class), by));
        }
    }

    static void heal(Tx tx) {
        tx.each(Health.class, (person, health) -> {
            if (health.points() > 0 && health.points() < FULL) {
                tx.set(person, new Health(Math.min(FULL, health.points() + 5)));
            }
        });
    }

    /** The server's write wins over those that the owner has on their way. */
    static void respawn(Tx tx, Entity avatar) {
        tx.teleport(avatar, start(tx));
        tx.set(avatar, new Health(FULL));
    }

    static Entity requireAlive(Tx tx, Player player) {
        Entity avatar = tx.avatar(player);
        tx.require(tx.get(avatar, Health.class).points() > 0, "you are down");
        return avatar;
    }

    /** Whether a person's box meets a cube that reaches this far from its middle. */
    static boolean touches(Place feet, Place middle, double half) {
        return Math.abs(feet.x() - middle.x()) < HALF_WIDTH + half
                && Math.abs(feet.z() - middle.z()) < HALF_WIDTH + half
                && feet.y() < middle.y() + half
                && feet.y() + HEIGHT > middle.y() - half;
    }

    /** On top of whatever is there by now. If its chunks are not loaded, the room runs the rule again when they are. */
    private static Position start(Tx tx) {
        int x = tx.random().nextInt(-4, 4);
        int z = tx.random().nextInt(-4, 4);
        int y = HIGHEST_START;
        while (y > LOWEST_START && Block.at(tx, x, y - 1, z) == Block.AIR) {
            y--;
        }
        return new Position(x + 0.5, y, z + 0.5);
    }
}
