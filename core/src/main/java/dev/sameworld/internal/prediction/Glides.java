package dev.sameworld.internal.prediction;

import dev.sameworld.internal.game.ComponentType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/**
 * Spreads each jump of a predicted value over time. What is drawn is the newest value, less the part of each jump that is yet
 * to be shown. So steps add up to even movement, and a correction fades out without holding that movement up.
 */
final class Glides {
    private record Glide(Object from, Object to, long startNanos, long nanos) {
        double left(long nowNanos) {
            return Math.min(1, 1 - (double) (nowNanos - startNanos) / nanos);
        }
    }

    private final Map<Cell, List<Glide>> glides = new HashMap<>();
    private long nowNanos;

    void drawAt(long frameNanos) {
        nowNanos = frameNanos;
        glides.values().removeIf(ofCell -> {
            ofCell.removeIf(glide -> glide.left(frameNanos) <= 0);
            return ofCell.isEmpty();
        });
    }

    void add(Cell cell, Object from, Object to, long startNanos, long nanos) {
        Glide glide = new Glide(from, to, startNanos, nanos);
        if (nanos > 0 && !cell.type().same(from, to) && glide.left(nowNanos) > 0) {
            glides.computeIfAbsent(cell, any -> new ArrayList<>()).add(glide);
        }
    }

    void forget(Cell cell) {
        glides.remove(cell);
    }

    void snap(long id) {
        glides.keySet().removeIf(cell -> cell.id() == id);
    }

    void clear() {
        glides.clear();
    }

    /** A test of whether those under way now have ended. */
    BooleanSupplier ended() {
        List<Glide> underWay = glides.values().stream().flatMap(List::stream).collect(Collectors.toList());
        return () -> underWay.stream().allMatch(glide -> glide.left(nowNanos) <= 0);
    }

    boolean any() {
        return !glides.isEmpty();
    }

    Object shown(long id, ComponentType type, Object newest) {
        Object value = newest;
        if (type.smoothed() && any()) {
            for (Glide glide : glides.getOrDefault(new Cell(id, type), List.of())) {
                value = type.value().form().shift(value, glide.to(), glide.from(), glide.left(nowNanos));
            }
        }
        return value;
    }
}
