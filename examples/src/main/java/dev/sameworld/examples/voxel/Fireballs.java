package dev.sameworld.examples.voxel;

import dev.sameworld.Diff;
import dev.sameworld.Entity;
import dev.sameworld.Owner;
import dev.sameworld.Place;
import dev.sameworld.Player;
import dev.sameworld.Tx;
import dev.sameworld.examples.voxel.Voxel.Blast;
import dev.sameworld.examples.voxel.Voxel.Fireball;
import dev.sameworld.examples.voxel.Voxel.Health;
import dev.sameworld.examples.voxel.Voxel.Person;
import dev.sameworld.examples.voxel.Voxel.Position;
import java.time.Duration;

/** A page spawns a fireball and hands it to the server in one write. From then on it flies here. */
final class Fireballs {
    record Thrown(Entity thrower, Person by) {}

    record Reloading() {}

    record BurningOut() {}

    static final double CRATER_RADIUS = 3.5;

    private static final double METRES_PER_SECOND = 24;
    private static final int STEPS_PER_TICK = 6;
    private static final double HARM_RADIUS = 5;
    private static final double MOST_DAMAGE = 70;

    private Fireballs() {}

    /** Checks an owner's write. A refusal makes the fireball vanish from the thrower's screen. */
    static void accept(Tx tx, Player player, Diff write) {
        write.each(Fireball.class, (ball, before, heading) -> {
            Entity thrower = Life.requireAlive(tx, player);
            tx.require(tx.owner(ball).equals(Owner.SERVER), "a fireball must be handed to the server");
            tx.requireInReach(thrower, ball, 4);
            tx.requireCooldown(thrower, new Reloading(), Duration.ofMillis(500));
            tx.set(ball, new Thrown(thrower, tx.get(thrower, Person.class)));
            tx.schedule(ball, new BurningOut(), Duration.ofSeconds(4));
        });
    }

    /** In short steps, so that it passes through no wall. It waits if it comes to a chunk that is not loaded. */
    static void fly(Tx tx, Entity ball) {
        Fireball heading = tx.get(ball, Fireball.class);
        Thrown thrown = tx.get(ball, Thrown.class);
        double step = METRES_PER_SECOND * tx.seconds() / STEPS_PER_TICK;
        for (int i = 0; i < STEPS_PER_TICK; i++) {
            Position at = tx.update(
                    ball,
                    Position.class,
                    was -> new Position(
                            was.x() + heading.dx() * step,
                            was.y() + heading.dy() * step,
                            was.z() + heading.dz() * step));
            if (hits(tx, tx.place(ball), thrown.thrower())) {
                tx.despawn(ball);
                explode(tx, at, thrown.by());
                return;
            }
        }
    }

    private static boolean hits(Tx tx, Place at, Entity thrower) {
        return Block.at(tx, floor(at.x()), floor(at.y()), floor(at.z())).solid()
                || tx.near(at, 3, Health.class).stream()
                        .anyMatch(person -> !person.equals(thrower) && Life.touches(tx.place(person), at, 0.25));
    }

    private static void explode(Tx tx, Position at, Person by) {
        Place middle = Place.of(at.x(), at.y(), at.z());
        digCrater(tx, middle);
        for (Entity person : tx.near(middle, HARM_RADIUS, Health.class)) {
            double nearness = 1 - tx.place(person).distanceTo(middle) / HARM_RADIUS;
            Life.harm(tx, person, (int) Math.ceil(MOST_DAMAGE * nearness), at, by);
        }
        tx.emit(new Blast(at));
    }

    private static void digCrater(Tx tx, Place middle) {
        for (int x = floor(middle.x() - CRATER_RADIUS); x <= middle.x() + CRATER_RADIUS; x++) {
            for (int y = floor(middle.y() - CRATER_RADIUS); y <= middle.y() + CRATER_RADIUS; y++) {
                for (int z = floor(middle.z() - CRATER_RADIUS); z <= middle.z() + CRATER_RADIUS; z++) {
                    boolean within = middle.distanceTo(Place.of(x + 0.5, y + 0.5, z + 0.5)) <= CRATER_RADIUS;
                    if (within && Block.at(tx, x, y, z).solid()) {
                        tx.setCell(Voxel.LAND, x, y, z, Block.AIR.cell());
                    }
                }
            }
        }
    }

    private static int floor(double metres) {
        return (int) Math.floor(metres);
    }
}
