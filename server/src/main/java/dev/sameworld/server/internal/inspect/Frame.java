package dev.sameworld.server.internal.inspect;

import dev.sameworld.Place;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The two axes that a map is drawn on, and the part of them that it shows. */
public record Frame(int across, int down, double left, double top, double right, double bottom) {
    /** The area is {@code LEFT,TOP,RIGHT,BOTTOM}, or null for everything. */
    public static Frame parse(String plane, @Nullable String area) {
        if (!plane.matches("xy|xz|zy")) {
            throw new IllegalArgumentException("the plane is xy, xz or zy");
        }
        double most = Double.POSITIVE_INFINITY;
        double[] edges = area == null ? new double[] {-most, -most, most, most} : edges(area);
        return new Frame(plane.charAt(0) - 'x', plane.charAt(1) - 'x', edges[0], edges[1], edges[2], edges[3]);
    }

    private static double[] edges(String area) {
        String number = "-?[0-9]+(\\.[0-9]+)?(e[-+]?[0-9]{1,2})?";
        if (area.matches(number + "(," + number + "){3}")) {
            double[] edges = Arrays.stream(area.split(",", -1))
                    .mapToDouble(Double::parseDouble)
                    .toArray();
            if (edges[0] < edges[2] && edges[1] < edges[3]) {
                return edges;
            }
        }
        throw new IllegalArgumentException(
                "the area is LEFT,TOP,RIGHT,BOTTOM, with each of the first two less than its opposite");
    }

    static double along(Place place, int axis) {
        return axis == 0 ? place.x() : axis == 1 ? place.y() : place.z();
    }

    boolean bounded() {
        return Double.isFinite(right - left) && Double.isFinite(bottom - top);
    }

    boolean touches(double x, double y, double width, double height) {
        return x + width >= left && x <= right && y + height >= top && y <= bottom;
    }

    /** Where a point that is inside falls in a square of cells, row by row. */
    int cell(double x, double y, int side) {
        int column = Math.min(side - 1, (int) ((x - left) / (right - left) * side));
        int row = Math.min(side - 1, (int) ((y - top) / (bottom - top) * side));
        return row * side + column;
    }
}
