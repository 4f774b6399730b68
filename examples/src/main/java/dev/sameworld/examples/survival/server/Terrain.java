package dev.sameworld.examples.survival.server;

import dev.sameworld.Bytes;
import dev.sameworld.Content;
import dev.sameworld.Tx;
import dev.sameworld.examples.survival.Land.Crag;
import dev.sameworld.examples.survival.Land.Footprint;
import dev.sameworld.examples.survival.Land.Height;
import dev.sameworld.examples.survival.Land.Position;
import dev.sameworld.examples.survival.Land.Water;
import dev.sameworld.examples.survival.Survival;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * The valley's content package. Each of its tiles is text: 24 rows of ground cover, which only the page reads, and then a line for
 * each pond and crag, with its x, y and radius.
 */
public final class Terrain {
    public static final String NAME = "valley";

    /** Raise it with any change to a tile. Saved rooms keep the version that they were built from. */
    public static final String VERSION = "1";

    private static final int TILES_FROM_THE_MIDDLE = 2;
    private static final int ROWS_OF_COVER = 24;

    private Terrain() {}

    /** The tiles among the resources. A game that ships no jar of them would run {@code sameworld content pack}. */
    public static Content bundled() {
        Map<String, Bytes> files = new HashMap<>();
        for (int column = -TILES_FROM_THE_MIDDLE; column < TILES_FROM_THE_MIDDLE; column++) {
            for (int row = -TILES_FROM_THE_MIDDLE; row < TILES_FROM_THE_MIDDLE; row++) {
                String path = "tiles/" + column + "_" + row + ".txt";
                try (InputStream tile =
                        Objects.requireNonNull(Survival.class.getResourceAsStream("terrain/" + path), path)) {
                    files.put(path, Bytes.copyOf(tile.readAllBytes()));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        }
        return Content.of(NAME, VERSION, files);
    }

    /** Spawns the ponds and crags of the package that the room has pinned, from the middle out, as spawn points go in that order. */
    static void build(Tx tx) {
        Content tiles = tx.content();
        tiles.files().keySet().stream()
                .flatMap(path -> tiles.text(path).lines().skip(ROWS_OF_COVER))
                .map(line -> line.split(" ", -1))
                .sorted(Comparator.comparingDouble(words -> positionIn(words).distanceTo(Landscape.MIDDLE)))
                .forEach(words -> spawn(tx, words));
    }

    private static Position positionIn(String[] words) {
        return new Position(Double.parseDouble(words[1]), Double.parseDouble(words[2]));
    }

    private static void spawn(Tx tx, String[] words) {
        Position at = positionIn(words);
        double radius = Double.parseDouble(words[3]);
        switch (words[0]) {
            case "pond" -> tx.spawn(at, new Footprint(radius, Height.LOW), new Water());
            case "crag" -> tx.spawn(at, new Footprint(radius, Height.TALL), new Crag());
            default -> throw new IllegalArgumentException("a tile has ponds and crags, but no " + words[0]);
        }
    }
}
