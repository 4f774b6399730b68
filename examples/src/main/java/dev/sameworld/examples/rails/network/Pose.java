package dev.sameworld.examples.rails.network;

/** A point, and a direction of length 1. */
public record Pose(Point point, Point direction) {
    public Pose shifted(double left) {
        return new Pose(point.plus(direction.left(), left), direction);
    }

    /** How far to the left the other point lies. It is negative on the right. */
    public double offsetOf(Point other) {
        return other.minus(point).dot(direction.left());
    }
}
