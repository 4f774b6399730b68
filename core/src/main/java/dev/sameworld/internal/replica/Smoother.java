package dev.sameworld.internal.replica;

import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.game.Components;
import dev.sameworld.internal.prediction.Drawing;
import dev.sameworld.internal.prediction.Pen;
import dev.sameworld.internal.world.Column;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the recent values of smoothed components that are changing, and draws between them. */
final class Smoother implements Drawing {
    private final List<Column<Track>> tracks = new ArrayList<>();
    private @Nullable Drawing simulated;
    private double renderTick = Double.NEGATIVE_INFINITY;

    Smoother(Components components) {
        components.replicated().forEach(type -> tracks.add(new Column<>()));
    }

    /** Values that the client simulates have no samples here. */
    void alsoDraw(Drawing others) {
        simulated = others;
    }

    void drawAt(double tick) {
        renderTick = tick;
    }

    void changed(long id, ComponentType type, int period, long beforeTick, Object before, long tick, Object after) {
        Track track = tracks.get(type.index()).get(id);
        if (track == null) {
            track = new Track(period, beforeTick, before);
            tracks.get(type.index()).put(id, track);
        }
        track.add(tick, after);
        track.advance(renderTick);
    }

    @Override
    public void forget(long id, ComponentType type) {
        tracks.get(type.index()).put(id, null);
        if (simulated != null) {
            simulated.forget(id, type);
        }
    }

    void snap(long id) {
        tracks.forEach(column -> column.put(id, null));
    }

    @Override
    public <T> T draw(long id, ComponentType type, Object latest, Pen<T> pen) {
        Track track = tracks.get(type.index()).get(id);
        if (track == null) {
            return simulated != null && type.simulated()
                    ? simulated.draw(id, type, latest, pen)
                    : pen.hold(type, latest);
        }
        if (track.advance(renderTick)) {
            return track.draw(type, renderTick, pen);
        }
        forget(id, type);
        return pen.hold(type, latest);
    }
}
