package dev.sameworld.examples.rails.server;

import dev.sameworld.Tx;
import dev.sameworld.examples.rails.Rails.Cover;
import dev.sameworld.examples.rails.Rails.Scenery;
import dev.sameworld.examples.rails.network.Curve;
import dev.sameworld.examples.rails.network.Point;
import dev.sameworld.examples.rails.network.Pose;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** The land round {@link Lakeside}: a lake that drains to the sea, mountains in the north-west, woods and fields. */
final class Landscape {
    private static final int CORNERS = 72;

    private final Tx tx;

    private Landscape(Tx tx) {
        this.tx = tx;
    }

    static void paint(Tx tx) {
        new Landscape(tx).paint();
    }

    private void paint() {
        blob(Cover.MEADOW, -620, -330, 420, 230, 1);
        blob(Cover.MEADOW, 720, 260, 380, 300, 2);
        blob(Cover.MEADOW, -80, 80, 520, 330, 3);
        blob(Cover.MEADOW, -1500, -700, 500, 330, 4);
        blob(Cover.MEADOW, 1300, 900, 620, 380, 5);
        fields(-760, -420, 0.25, 4, 3);
        fields(620, 90, -0.15, 3, 3);
        fields(-330, -560, -0.08, 4, 2);
        fields(1150, 620, 0.4, 4, 3);
        mountain(-690, 530, 1, 6);
        mountain(-1250, 620, 1.5, 7);
        mountain(-250, 900, 1.3, 8);
        blob(Cover.WOOD, -710, 60, 95, 140, 9);
        blob(Cover.WOOD, -110, 520, 130, 70, 10);
        blob(Cover.WOOD, 430, 500, 200, 100, 11);
        blob(Cover.WOOD, -1030, -120, 170, 150, 12);
        blob(Cover.WOOD, -330, -120, 70, 60, 13);
        blob(Cover.WOOD, 660, -190, 120, 70, 14);
        blob(Cover.WOOD, 1120, 200, 150, 190, 15);
        blob(Cover.WOOD, -900, -800, 260, 130, 16);
        // Each depth is one layer over all the water, so that the lake, the river and the sea run together.
        water(Cover.SAND, 12);
        water(Cover.SHALLOWS, 0);
        water(Cover.WATER, -14);
        blob(Cover.SAND, -40, 70, 46, 32, 17);
        blob(Cover.WOOD, -40, 70, 36, 23, 17);
    }

    private void water(Cover cover, double margin) {
        blob(cover, 20, 40, 265 + margin, 160 + margin, 18);
        blob(cover, 900, -1118, 1150 + margin, 640 + margin, 25);
        Point source = new Point(150, 0);
        Curve river = new Curve(source, new Point(390, -240), new Point(170, -330), new Point(420, -720), 0);
        List<Point> banks = new ArrayList<>();
        for (Pose pose : river.poses(15)) {
            double width = 19 + margin + pose.point().distanceTo(source) / 60;
            banks.add(0, pose.shifted(width).point());
            banks.add(pose.shifted(-width).point());
        }
        tx.spawn(new Scenery(cover, banks));
    }

    private void mountain(double x, double y, double size, int seed) {
        blob(Cover.HILL, x, y, 270 * size, 200 * size, seed);
        blob(Cover.CRAG, x + 15, y - 15, 150 * size, 125 * size, seed + 20);
        blob(Cover.PEAK, x + 20, y + 5, 62 * size, 48 * size, seed + 40);
    }

    private void fields(double x, double y, double heading, int columns, int rows) {
        Point along = Point.towards(heading);
        Random gaps = new Random(columns * 31L + (long) x);
        for (int i = 0; i < columns * rows; i++) {
            int row = i / columns;
            Point corner =
                    new Point(x, y).plus(along, i % columns * 92 + row * 17).plus(along.left(), row * 62);
            Point far = corner.plus(along, 86);
            if (gaps.nextInt(6) > 0) {
                tx.spawn(new Scenery(
                        Cover.FIELD, List.of(corner, far, far.plus(along.left(), 56), corner.plus(along.left(), 56))));
            }
        }
    }

    /** An ellipse with waves in its edge. The same seed gives the same waves. */
    private void blob(Cover cover, double x, double y, double radiusX, double radiusY, int seed) {
        double[] phases = new Random(seed * 7919L).doubles(5, 0, 2 * Math.PI).toArray();
        List<Point> outline = new ArrayList<>();
        for (int i = 0; i < CORNERS; i++) {
            double angle = 2 * Math.PI * i / CORNERS;
            double radius = 1;
            for (int wave = 0; wave < phases.length; wave++) {
                radius += 0.14 / (wave + 2) * Math.sin((wave + 2) * angle + phases[wave]);
            }
            outline.add(new Point(x + radiusX * radius * Math.cos(angle), y + radiusY * radius * Math.sin(angle)));
        }
        tx.spawn(new Scenery(cover, outline));
    }
}
