package dev.sameworld.rails.draw;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.Intersector;
import com.badlogic.gdx.math.Polygon;
import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.utils.FloatArray;
import dev.sameworld.examples.rails.Rails.Cover;
import dev.sameworld.examples.rails.Rails.Scenery;
import dev.sameworld.examples.rails.network.Point;
import java.util.List;
import java.util.Random;

/** The landscape. */
final class LandArt {
    static final Color GRASS = new Color(0xbcd9a0ff);

    private static final double TREE_SPACING = 19;

    private LandArt() {}

    static void draw(Sketch sketch, Scenery scenery) {
        List<Point> outline = scenery.outline();
        sketch.polygon(outline, colour(scenery.cover()));
        if (scenery.cover() == Cover.WOOD) {
            plant(sketch, outline);
        } else if (scenery.cover() == Cover.FIELD) {
            for (double across = 0.1; across < 1; across += 0.2) {
                sketch.line(
                        outline.get(0).lerp(outline.get(3), across),
                        outline.get(1).lerp(outline.get(2), across),
                        3,
                        0x9c8a3020);
            }
        }
    }

    private static void plant(Sketch sketch, List<Point> outline) {
        FloatArray flat = new FloatArray();
        outline.forEach(corner -> flat.add((float) corner.x(), (float) corner.y()));
        Rectangle bounds = new Polygon(flat.toArray()).getBoundingRectangle();
        Random random = new Random(Double.doubleToLongBits(outline.get(0).x()));
        for (double y = bounds.y + bounds.height; y > bounds.y; y -= TREE_SPACING * 0.8) {
            for (double x = bounds.x; x < bounds.x + bounds.width; x += TREE_SPACING) {
                Point tree = new Point(x + random.nextDouble(-7, 7), y + random.nextDouble(-6, 6));
                if (random.nextInt(6) > 0
                        && Intersector.isPointInPolygon(flat.items, 0, flat.size, (float) tree.x(), (float) tree.y())) {
                    double radius = random.nextDouble(5.5, 9);
                    sketch.disc(tree.plus(TrackArt.SHADOW, 1), radius, 0x1c4a2a28);
                    sketch.disc(tree, radius, random.nextBoolean() ? 0x6fae6eff : 0x5c9d66ff);
                }
            }
        }
    }

    private static int colour(Cover cover) {
        return switch (cover) {
            case MEADOW -> 0xc7e0a8ff;
            case FIELD -> 0xe2dea2ff;
            case WOOD -> 0x9bc78aff;
            case HILL -> 0xadc691ff;
            case CRAG -> 0xb3b79dff;
            case PEAK -> 0xe9ebe0ff;
            case SAND -> 0xeee4bbff;
            case SHALLOWS -> 0xa6d9e6ff;
            case WATER -> 0x88c6e0ff;
        };
    }
}
