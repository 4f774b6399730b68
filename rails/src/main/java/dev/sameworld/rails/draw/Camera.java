package dev.sameworld.rails.draw;

import com.badlogic.gdx.math.Matrix4;
import dev.sameworld.examples.rails.network.Inspection;
import dev.sameworld.examples.rails.network.Point;

/** What part of the map the window shows. Pixels count from the top left, as pointer events do. */
public final class Camera {
    private Point centre = new Point(20, -45);
    private double scale;
    private Point window;

    public Camera(int width, int height) {
        window = new Point(width, height);
        scale = Math.min(width / 2200.0, height / 1330.0);
    }

    public void resize(int width, int height) {
        window = new Point(width, height);
    }

    /** Pixels to the metre. */
    public double scale() {
        return scale;
    }

    public Point centre() {
        return centre;
    }

    public Point onMap(Point pixel) {
        return centre.plus(flipped(pixel.plus(window, -0.5)), 1 / scale);
    }

    public Point onScreen(Point place) {
        return window.times(0.5).plus(flipped(place.minus(centre)), scale);
    }

    /** Drags the map by so many pixels. */
    public void pan(Point pixels) {
        Point moved = centre.plus(flipped(pixels), -1 / scale);
        centre = new Point(withinMap(moved.x()), withinMap(moved.y()));
    }

    /** What is under this pixel stays there. */
    public void zoom(Point pixel, double factor) {
        Point fixed = onMap(pixel);
        scale = Math.max(0.15, Math.min(8, scale * factor));
        pan(pixel.minus(onScreen(fixed)));
    }

    public Matrix4 projection() {
        Point corner = onMap(new Point(0, window.y()));
        return new Matrix4().setToOrtho2D((float) corner.x(), (float) corner.y(), (float) (window.x() / scale), (float)
                (window.y() / scale));
    }

    private static double withinMap(double coordinate) {
        return Math.max(-Inspection.EDGE, Math.min(Inspection.EDGE, coordinate));
    }

    private static Point flipped(Point point) {
        return new Point(point.x(), -point.y());
    }
}
