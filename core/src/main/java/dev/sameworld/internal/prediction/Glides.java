package dev.sameworld.internal.prediction;

import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.world.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/**
 * Spreads each jump of a predicted value over time. What is drawn is the newest value, less the part of each jump that is yet
 * to be shown. So steps add up to even movement, and a correction fades out without holding that movement up.
 */
final class Glides {
    private record Glide(ComponentType type, Object from, Object to, long startNanos, long nanos) {
        double left(long nowNanos) {
            return Math.min(1, 1 - (double) (nowNanos - startNanos) / nanos);
        }
    }

    private Column<List<Glide>> glides = new Column<>();
    private long nowNanos;

    void drawAt(long frameNanos) {
        nowNanos = frameNanos;
        Predicate<Glide> over = glide -> glide.left(frameNanos) <= 0;
        glides.forEach((id, ofEntity) -> remove(id, over));
    }

    void add(Cell cell, Object from, Object to, long startNanos, long nanos) {
        Glide glide = new Glide(cell.type(), from, to, startNanos, nanos);
        if (nanos > 0 && !cell.type().same(from, to) && glide.left(nowNanos) > 0) {
            List<Glide> ofEntity = glides.get(cell.id());
            if (ofEntity == null) {
                ofEntity = new ArrayList<>();
                glides.put(cell.id(), ofEntity);
            }
            ofEntity.add(glide);
        }
    }

    void forget(Cell cell) {
        remove(cell.id(), glide -> glide.type() == cell.type());
    }

    private void remove(long id, Predicate<Glide> unwanted) {
        List<Glide> ofEntity = glides.get(id);
        if (ofEntity != null && ofEntity.removeIf(unwanted) && ofEntity.isEmpty()) {
            snap(id);
        }
    }

    void snap(long id) {
        glides.put(id, null);
    }

    void clear() {
        glides = new Column<>();
    }

    /** A test of whether those under way now have ended. */
    BooleanSupplier ended() {
        List<Glide> underWay = new ArrayList<>();
        glides.forEach((id, ofEntity) -> underWay.addAll(ofEntity));
        return () -> underWay.stream().allMatch(glide -> glide.left(nowNanos) <= 0);
    }

    boolean any() {
        return glides.size() > 0;
    }

    <T> T draw(long id, ComponentType type, T newest, Pen<T> pen) {
        List<Glide> ofEntity = type.smoothed() && any() ? glides.get(id) : null;
        T drawn = newest;
        // By index, as an iterator would be an object for each entity.
        for (int i = 0; ofEntity != null && i < ofEntity.size(); i++) {
            Glide glide = ofEntity.get(i);
            if (glide.type() == type) {
                drawn = pen.shift(type, drawn, glide.to(), glide.from(), glide.left(nowNanos));
            }
        }
        return drawn;
    }
}
