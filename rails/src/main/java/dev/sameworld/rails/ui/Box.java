package dev.sameworld.rails.ui;

import dev.sameworld.examples.rails.network.Point;

/** A rectangle of the window, in pixels from its top left. */
public record Box(double x, double y, double width, double height) {
    public double right() {
        return x + width;
    }

    public double bottom() {
        return y + height;
    }

    public Point middle() {
        return new Point(x + width / 2, y + height / 2);
    }

    public boolean contains(Point pixel) {
        return pixel.x() >= x && pixel.x() < right() && pixel.y() >= y && pixel.y() < bottom();
    }

    public Box inset(double pixels) {
        return new Box(x + pixels, y + pixels, width - 2 * pixels, height - 2 * pixels);
    }

    /** One of so many equal columns, with gaps between. */
    public Box column(int index, int count) {
        double each = (width + 6) / count;
        return new Box(x + index * each, y, each - 6, height);
    }

    /** A strip of the same width, so far down from the top. */
    public Box row(double down, double rowHeight) {
        return new Box(x, y + down, width, rowHeight);
    }
}
