package dev.sameworld.examples.rails.network;

import dev.sameworld.Step;

/** A place on the map, or a direction. */
public record Point(@Step(0.01) double x, @Step(0.01) double y) {
    public static Point towards(double heading) {
        return new Point(StrictMath.cos(heading), StrictMath.sin(heading));
    }

    public Point plus(Point other, double times) {
        return new Point(x + other.x * times, y + other.y * times);
    }

    public Point minus(Point other) {
        return plus(other, -1);
    }

    public Point times(double factor) {
        return new Point(x * factor, y * factor);
    }

    public Point lerp(Point other, double fraction) {
        return plus(other.minus(this), fraction);
    }

    public double dot(Point other) {
        return x * other.x + y * other.y;
    }

    public double length() {
        return Math.sqrt(dot(this));
    }

    public double distanceTo(Point other) {
        return minus(other).length();
    }

    public Point unit() {
        return times(1 / length());
    }

    /** This direction, a quarter turn to the left. */
    public Point left() {
        return new Point(-y, x);
    }

    /** This direction or its opposite: whichever goes more the other's way. */
    public Point facing(Point other) {
        return dot(other) < 0 ? times(-1) : this;
    }

    public double heading() {
        return StrictMath.atan2(y, x);
    }
}
