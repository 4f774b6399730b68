package dev.sameworld.internal.view;

import dev.sameworld.Place;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.world.CellIndex;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What changed between one send and the next, encoded once for every view. Its lists are in id order. */
final class Edition {
    final long tick;
    final long previousTick;
    final BitWriter bits = new BitWriter();
    final BitSet components = new BitSet();

    final List<Published> withDeltas = new ArrayList<>();
    final List<Published> guarded = new ArrayList<>();

    /** Spawned or despawned, or changed in which components they have or who may see them. */
    final List<Published> reshaped = new ArrayList<>();

    /** Those of the reshaped that no search by distance is sure to find. */
    final List<Published> farReaching = new ArrayList<>();

    /** Those of the reshaped that a client may need wherever they are. */
    final List<Published> followingClients = new ArrayList<>();

    /** Reshaped or moved. */
    final List<Published> touched = new ArrayList<>();

    /** DELTAS sections by the signature of the view that they suit. */
    final Map<Long, byte[]> sections = new HashMap<>();

    private final double usualRadius;
    private @Nullable CellIndex touchedCells;

    Edition(long tick, long previousTick, double usualRadius) {
        this.tick = tick;
        this.previousTick = previousTick;
        this.usualRadius = usualRadius;
    }

    /** Visits every touched entity within the radius, and some beyond it. */
    void forEachTouchedNear(Place centre, double radius, Consumer<Published> visitor) {
        if (touchedCells == null) {
            touchedCells = new CellIndex(usualRadius);
            for (int i = 0; i < touched.size(); i++) {
                touchedCells.move(i, null, touched.get(i).place);
            }
        }
        touchedCells.forEachCandidate(centre, radius, i -> visitor.accept(touched.get((int) i)));
    }
}
