package dev.sameworld.examples.survival.server;

import dev.sameworld.Tx;
import dev.sameworld.World;
import dev.sameworld.examples.survival.Ground;
import dev.sameworld.examples.survival.Land.Animal;
import dev.sameworld.examples.survival.Land.Position;
import dev.sameworld.examples.survival.Land.Resource;
import dev.sameworld.examples.survival.Land.Species;
import dev.sameworld.examples.survival.Land.Water;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Finds safe ground by water. The middle pond comes first, so that players meet. */
final class SpawnPoints {
    static final double SAFE_FROM_WOLVES = 20;
    static final double GATHERABLES_WITHIN = 12;

    /** Nothing can be built as near to a shore as the last, so there is always a spot. */
    private static final List<Double> FROM_SHORE = List.of(2.5, Ground.GAP / 2);

    private static final int SPOTS_IN_A_RING = 16;

    private SpawnPoints() {}

    static Position choose(Tx tx) {
        double turn = tx.random().nextDouble(2 * Math.PI);
        List<Position> spots = new ArrayList<>();
        tx.each(Water.class, Position.class, (pond, water, centre) -> {
            for (double margin : FROM_SHORE) {
                for (int i = 0; i < SPOTS_IN_A_RING; i++) {
                    spots.add(Landscape.around(
                            centre, turn + 2 * Math.PI * i / SPOTS_IN_A_RING, Ground.radius(tx, pond) + margin));
                }
            }
        });
        return spots.stream()
                .filter(spot -> Ground.open(tx, spot, Ground.BODY))
                .min(Comparator.comparingLong(spot -> drawbacks(tx, spot)))
                .orElseThrow();
    }

    /** Danger outweighs any lack of things to gather. */
    private static long drawbacks(World world, Position spot) {
        boolean wolves = world.near(spot.place(), SAFE_FROM_WOLVES, Animal.class).stream()
                .anyMatch(animal -> world.get(animal, Animal.class).species() == Species.WOLF);
        boolean frost = Warmth.ofZones(world, spot) < 0;
        long kindsToGather = world.near(spot.place(), GATHERABLES_WITHIN, Resource.class).stream()
                .map(node -> world.get(node, Resource.class))
                .filter(resource -> resource.left() > 0)
                .map(Resource::kind)
                .distinct()
                .count();
        return (wolves ? 100 : 0) + (frost ? 10 : 0) - kindsToGather;
    }
}
