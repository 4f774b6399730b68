package dev.sameworld.examples.rails;

import dev.sameworld.examples.rails.network.Curve;
import dev.sameworld.examples.rails.network.Point;
import dev.sameworld.examples.rails.network.Pose;
import dev.sameworld.examples.rails.traffic.Route.Held;
import java.util.List;

/** Evenly spread points along a confirmed track. Trains are drawn on these, and a browser needs no other geometry. */
public record Centreline(List<Point> points) {
    private static final double SPACING = 5;

    public static Centreline of(Curve curve) {
        return new Centreline(curve.poses(SPACING).stream().map(Pose::point).toList());
    }

    /** Where a train's odometer has this reading. Past the ends of the leg it goes straight on. */
    public Point at(Held held, double odometer) {
        double fraction = (odometer - held.from()) / (held.to() - held.from());
        double index = (held.leg().forward() ? fraction : 1 - fraction) * (points.size() - 1);
        int before = (int) Math.max(0, Math.min(points.size() - 2, index));
        return points.get(before).lerp(points.get(before + 1), index - before);
    }
}
