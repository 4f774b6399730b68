package dev.sameworld.examples.rails.network;

import dev.sameworld.Entity;
import dev.sameworld.Range;
import java.util.List;

/** Where tracks meet. They all run along its heading, one way or the other, so a third track makes it a switch. */
public record Node(
        double x, double y, @Range(min = -4, max = 4) double heading) implements Part {
    public static Node at(Pose pose) {
        return new Node(pose.point().x(), pose.point().y(), pose.direction().heading());
    }

    public Pose pose() {
        return new Pose(new Point(x, y), Point.towards(heading));
    }

    @Override
    public List<Entity> references() {
        return List.of();
    }
}
