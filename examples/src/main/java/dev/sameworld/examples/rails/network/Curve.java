package dev.sameworld.examples.rails.network;

import java.util.List;
import java.util.stream.IntStream;

/**
 * The line that keeps a fixed distance to the left of a cubic Bézier curve, from t = 0 to t = 1. Any piece of one, and any
 * parallel to one, is exactly another. That is why tracks can be split and followed with no error.
 */
public record Curve(Point a, Point b, Point c, Point d, double offset) {
    private static final int CHORDS = 32;

    /** The curve that leaves one pose and reaches the other, each in the direction that leads more towards the end. */
    public static Curve joining(Pose from, Pose to, Bend bend) {
        Point chord = to.point().minus(from.point());
        return new Curve(
                from.point(),
                from.point().plus(from.direction().facing(chord), bend.leave() * chord.length()),
                to.point().plus(to.direction().facing(chord), -bend.arrive() * chord.length()),
                to.point(),
                0);
    }

    /** What {@link #joining} needs to make this curve again: exactly if it has no offset, and otherwise nearly. */
    public Bend bend() {
        double chord = pose(0).point().distanceTo(pose(1).point());
        return new Bend(
                a.distanceTo(b) * (1 - offset * curvature(0)) / chord,
                c.distanceTo(d) * (1 - offset * curvature(1)) / chord);
    }

    /** The piece from one t to another, which runs backwards if the second is smaller. */
    public Curve between(double start, double end) {
        return new Curve(
                blossom(start, start, start),
                blossom(start, start, end),
                blossom(start, end, end),
                blossom(end, end, end),
                end < start ? -offset : offset);
    }

    public Curve shifted(double left) {
        return new Curve(a, b, c, d, offset + left);
    }

    public Pose pose(double t) {
        return new Pose(blossom(t, t, t), velocity(t).unit()).shifted(offset);
    }

    public double length() {
        return lengths()[CHORDS];
    }

    /** The t that is so far along. */
    public double at(double distance) {
        return at(lengths(), distance);
    }

    /** Points from end to end, evenly spread and no further apart than this. */
    public List<Pose> poses(double spacing) {
        double[] lengths = lengths();
        int pieces = (int) Math.max(1, Math.ceil(lengths[CHORDS] / spacing));
        return IntStream.rangeClosed(0, pieces)
                .mapToObj(i -> pose(at(lengths, lengths[CHORDS] * i / pieces)))
                .toList();
    }

    /** A quick test that rules out most curves. None strays further from its start than its control points do. */
    public boolean mayComeWithin(double distance, Point point) {
        double reach = Math.max(a.distanceTo(d), Math.max(a.distanceTo(b), a.distanceTo(c))) + Math.abs(offset);
        return a.distanceTo(point) <= reach + distance;
    }

    /** The t that is closest to the point. */
    public double nearest(Point point) {
        double best = 0;
        double least = Double.POSITIVE_INFINITY;
        for (double reach = 1; reach > 1e-7; reach /= 8) {
            double centre = best;
            for (int i = -8; i <= 8; i++) {
                double t = Math.max(0, Math.min(1, centre + reach * i / 8));
                double distance = pose(t).point().distanceTo(point);
                if (distance < least) {
                    least = distance;
                    best = t;
                }
            }
        }
        return best;
    }

    /** Whether it never turns more tightly than this, nor doubles back. */
    public boolean widerThan(double radius) {
        for (int i = 0; i <= CHORDS; i++) {
            double t = (double) i / CHORDS;
            double curvature = curvature(t);
            boolean onwards = velocity(t).dot(d.minus(a)) > 0;
            if (!(onwards && 1 - offset * curvature >= radius * Math.abs(curvature))) {
                return false;
            }
        }
        return true;
    }

    private static double at(double[] lengths, double distance) {
        int i = 1;
        while (i < CHORDS && lengths[i] < distance) {
            i++;
        }
        double t = (i - 1 + (distance - lengths[i - 1]) / (lengths[i] - lengths[i - 1])) / CHORDS;
        return Math.max(0, Math.min(1, t));
    }

    private double[] lengths() {
        double[] lengths = new double[CHORDS + 1];
        Point last = pose(0).point();
        for (int i = 1; i <= CHORDS; i++) {
            Point next = pose((double) i / CHORDS).point();
            lengths[i] = lengths[i - 1] + last.distanceTo(next);
            last = next;
        }
        return lengths;
    }

    /** De Casteljau's construction, with a t of its own for each round. */
    private Point blossom(double u, double v, double w) {
        Point middle = b.lerp(c, u);
        return a.lerp(b, u).lerp(middle, v).lerp(middle.lerp(c.lerp(d, u), v), w);
    }

    private Point velocity(double t) {
        Point middle = c.minus(b);
        return b.minus(a).lerp(middle, t).lerp(middle.lerp(d.minus(c), t), t).times(3);
    }

    /** Of the Bézier curve itself, and positive where it turns left. */
    private double curvature(double t) {
        Point middle = c.minus(b);
        Point acceleration =
                middle.minus(b.minus(a)).lerp(d.minus(c).minus(middle), t).times(6);
        Point velocity = velocity(t);
        double speed = velocity.length();
        return velocity.left().dot(acceleration) / (speed * speed * speed);
    }
}
