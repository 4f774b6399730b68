package dev.sameworld.examples.rails.traffic;

import dev.sameworld.Step;
import dev.sameworld.examples.rails.network.Point;
import dev.sameworld.examples.rails.network.Pose;

/** Where a station or a building has come to stand. The server works it out. */
public record Site(
        @Step(0.01) double x,
        @Step(0.01) double y,
        @Step(0.001) double heading) {
    public static Site at(Pose pose) {
        return new Site(pose.point().x(), pose.point().y(), pose.direction().heading());
    }

    public Point point() {
        return new Point(x, y);
    }
}
