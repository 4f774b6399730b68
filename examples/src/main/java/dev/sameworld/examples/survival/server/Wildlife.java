package dev.sameworld.examples.survival.server;

import dev.sameworld.Entity;
import dev.sameworld.Tx;
import dev.sameworld.World;
import dev.sameworld.examples.survival.Climate.Calendar;
import dev.sameworld.examples.survival.Ground;
import dev.sameworld.examples.survival.Land.Animal;
import dev.sameworld.examples.survival.Land.Pickup;
import dev.sameworld.examples.survival.Land.Position;
import dev.sameworld.examples.survival.Land.Spawner;
import dev.sameworld.examples.survival.Land.Species;
import dev.sameworld.examples.survival.People.Busy;
import dev.sameworld.examples.survival.People.Cause;
import dev.sameworld.examples.survival.People.Survivor;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Animals graze round their dens. Hares and deer flee from people; wolves hunt them by night, and fear fire. */
final class Wildlife {
    private static final double RANGE_FROM_DEN = 12;
    private static final double GRAZING_SPEED = 1.2;
    private static final double SECONDS_OF_REST = 4;

    /** Faster than a walk and slower than a run. */
    private static final double HURRIED_SPEED = 4.8;

    private static final double STARTLED_WITHIN = 5;
    private static final double SCENT_WITHIN = 16;
    private static final double BITE_WITHIN = 1.2;
    private static final double BITE_HEALTH = 15;
    private static final Duration BETWEEN_BITES = Duration.ofMillis(1500);

    /** An animal's mind, which no client is sent. */
    record Roaming(Entity den, Position goal) {}

    private Wildlife() {}

    /** Each den that has lost animals gets one back. */
    static void breed(Tx tx) {
        List<Entity> dens = tx.entities(Roaming.class).stream()
                .map(animal -> tx.get(animal, Roaming.class).den())
                .toList();
        tx.each(Spawner.class, (den, spawner) -> {
            if (Collections.frequency(dens, den) < spawner.most()) {
                bear(tx, den);
            }
        });
    }

    static void bear(Tx tx, Entity den) {
        Position at = tx.get(den, Position.class);
        tx.spawn(at, new Animal(tx.get(den, Spawner.class).species(), 0), new Roaming(den, at));
    }

    static void roam(Tx tx) {
        boolean night = tx.singleton(Calendar.class).night();
        tx.each(Animal.class, Position.class, (entity, animal, at) -> {
            boolean wolf = animal.species() == Species.WOLF;
            Optional<Entity> person = nearestPerson(tx, at, wolf ? SCENT_WITHIN : STARTLED_WITHIN);
            if (person.isEmpty() || (wolf && !night && animal.wounds() == 0)) {
                graze(tx, entity, at);
            } else if (wolf) {
                stalk(tx, entity, at, person.get());
            } else {
                move(tx, entity, tx.get(person.get(), Position.class), -HURRIED_SPEED);
            }
        });
    }

    /** A spear's blow. The last one leaves meat. */
    static void strike(Tx tx, Entity entity, Animal animal) {
        int toughness = switch (animal.species()) {
            case HARE -> 1;
            case DEER -> 2;
            case WOLF -> 3;
        };
        if (animal.wounds() + 1 < toughness) {
            tx.set(entity, new Animal(animal.species(), animal.wounds() + 1));
        } else {
            Pickups.drop(tx, tx.get(entity, Position.class), new Pickup("meat", toughness));
            tx.despawn(entity);
        }
    }

    private static Optional<Entity> nearestPerson(World world, Position at, double within) {
        return world.near(at.place(), within, Survivor.class).stream()
                .filter(avatar -> Life.atRisk(world, avatar))
                .min(Comparator.comparingDouble(avatar -> at.distanceTo(world.get(avatar, Position.class))));
    }

    private static void graze(Tx tx, Entity animal, Position at) {
        Roaming roaming = tx.get(animal, Roaming.class);
        boolean there = at.distanceTo(roaming.goal()) < 0.5;
        // It tires of a goal in time even if it is not there, as the goal may be in a pond.
        if (tx.random().nextDouble() < tx.seconds() / (there ? SECONDS_OF_REST : 4 * SECONDS_OF_REST)) {
            Position den = tx.get(roaming.den(), Position.class);
            tx.set(animal, new Roaming(roaming.den(), Landscape.somewhere(tx, den, 0, RANGE_FROM_DEN)));
        } else if (!there) {
            move(tx, animal, roaming.goal(), GRAZING_SPEED);
        }
    }

    private static void stalk(Tx tx, Entity wolf, Position at, Entity prey) {
        Position preyAt = tx.get(prey, Position.class);
        if (Warmth.byAFire(tx, preyAt) || Warmth.byAFire(tx, at)) {
            graze(tx, wolf, at);
        } else if (at.distanceTo(preyAt) > BITE_WITHIN) {
            move(tx, wolf, preyAt, HURRIED_SPEED);
        } else if (!tx.has(wolf, Busy.class)) {
            tx.schedule(wolf, new Busy(prey), BETWEEN_BITES);
            Life.harm(tx, prey, BITE_HEALTH, Cause.WOLF);
        }
    }

    /** Away from the point, if the speed is negative. */
    private static void move(Tx tx, Entity animal, Position towards, double speed) {
        tx.update(animal, Position.class, at -> {
            double heading = Math.atan2(towards.y() - at.y(), towards.x() - at.x());
            return Ground.stepTo(tx, Landscape.around(at, heading, speed * tx.seconds()));
        });
    }
}
