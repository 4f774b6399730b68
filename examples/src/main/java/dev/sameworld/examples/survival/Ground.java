package dev.sameworld.examples.survival;

import dev.sameworld.Entity;
import dev.sameworld.World;
import dev.sameworld.examples.survival.Land.Footprint;
import dev.sameworld.examples.survival.Land.Height;
import dev.sameworld.examples.survival.Land.Position;
import dev.sameworld.examples.survival.Land.Valley;

/**
 * Geometry: where one can walk, reach and build. It uses only arithmetic and square roots, which give the same bits in Java and
 * JavaScript.
 */
public final class Ground {
    /** Still things stand on multiples of this. */
    public static final double GRID = 0.25;

    /** The radius of the largest footprint, which bounds each search. */
    public static final double WIDEST = 5;

    /** The radius of a walker. */
    public static final double BODY = 0.35;

    /** Left between footprints. It is wider than a walker, so nobody can be walled in. */
    public static final double GAP = 1;

    private static final double TILE_METRES = 48;

    private Ground() {}

    /** The name of a point's tile in the terrain package. */
    public static String tileAt(Position at) {
        return (int) Math.floor(at.x() / TILE_METRES) + "_" + (int) Math.floor(at.y() / TILE_METRES);
    }

    public static double length(double dx, double dy) {
        return Math.sqrt(dx * dx + dy * dy);
    }

    /** Where a walker ends up who steps to this point: pushed out of whatever is there, so that they slide along it. */
    public static Position stepTo(World world, Position wanted) {
        Position at = wanted;
        for (Entity thing : world.near(wanted.place(), WIDEST + BODY, Footprint.class)) {
            Footprint footprint = world.get(thing, Footprint.class);
            Position centre = world.get(thing, Position.class);
            double distance = centre.distanceTo(at);
            double touching = footprint.radius() + BODY;
            if (footprint.height() != Height.FLAT && distance < touching) {
                // From dead centre no way out is the shortest, so it is south.
                at = distance == 0 ? new Position(at.x(), at.y() + touching) : along(centre, at, touching / distance);
            }
        }
        double fromMiddle = length(at.x(), at.y());
        double edge = world.singleton(Valley.class).radius() - BODY;
        return fromMiddle > edge ? along(new Position(0, 0), at, edge / fromMiddle) : at;
    }

    /** Whether a circle of this radius is inside the valley and touches no footprint. */
    public static boolean open(World world, Position at, double radius) {
        return length(at.x(), at.y()) + radius <= world.singleton(Valley.class).radius()
                && world.near(at.place(), WIDEST + radius, Footprint.class).stream()
                        .allMatch(thing ->
                                at.distanceTo(world.get(thing, Position.class)) >= radius(world, thing) + radius);
    }

    /** Whether anything tall, other than the target, stands on the line between two points. */
    public static boolean blocked(World world, Position from, Position to, Entity target) {
        return world.near(from.place(), from.distanceTo(to) + WIDEST, Footprint.class).stream()
                .filter(thing -> !thing.equals(target)
                        && world.get(thing, Footprint.class).height() == Height.TALL)
                .anyMatch(thing -> distanceToLine(world.get(thing, Position.class), from, to) < radius(world, thing));
    }

    /** 0 for what has no footprint. */
    public static double radius(World world, Entity thing) {
        return world.find(thing, Footprint.class).map(Footprint::radius).orElse(0.0);
    }

    private static double distanceToLine(Position point, Position from, Position to) {
        double dx = to.x() - from.x();
        double dy = to.y() - from.y();
        double squared = dx * dx + dy * dy;
        double share = squared == 0 ? 0 : ((point.x() - from.x()) * dx + (point.y() - from.y()) * dy) / squared;
        return point.distanceTo(along(from, to, Math.max(0, Math.min(1, share))));
    }

    private static Position along(Position from, Position to, double share) {
        return new Position(from.x() + (to.x() - from.x()) * share, from.y() + (to.y() - from.y()) * share);
    }
}
