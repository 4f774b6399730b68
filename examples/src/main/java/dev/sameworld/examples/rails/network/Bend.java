package dev.sameworld.examples.rails.network;

/** How far a track keeps its first and its last direction, as fractions of the distance between its ends. */
public record Bend(double leave, double arrive) {
    public static final Bend EVEN = new Bend(1.0 / 3, 1.0 / 3);

    /** The bend that comes closest to a circle's arc. */
    public static Bend round(Pose from, Pose to) {
        Point chord = to.point().minus(from.point()).unit();
        return new Bend(
                2 / (3 + 3 * Math.abs(from.direction().dot(chord))),
                2 / (3 + 3 * Math.abs(to.direction().dot(chord))));
    }
}
