package dev.sameworld.internal.replica;

import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.game.Components;
import dev.sameworld.internal.prediction.Drawing;
import dev.sameworld.internal.world.Column;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the recent values of smoothed components that are changing, and draws between them. */
final class Smoother implements Drawing {
    /** More than the jitter buffer holds back at any usual rate. */
    private static final int MOST_SAMPLES = 128;

    private record Sample(long tick, Object value) {}

    private record Track(int period, List<Sample> samples) {}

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
            track = new Track(period, new ArrayList<>(List.of(new Sample(beforeTick, before))));
            tracks.get(type.index()).put(id, track);
        }
        List<Sample> samples = track.samples();
        long lastTick = samples.get(samples.size() - 1).tick();
        if (tick <= lastTick) {
            samples.remove(samples.size() - 1);
        }
        samples.add(new Sample(Math.max(tick, lastTick), after));
        dropPassed(track);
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
    public Object shown(long id, ComponentType type, Object latest) {
        Track track = tracks.get(type.index()).get(id);
        if (track == null) {
            return simulated != null && type.simulated() ? simulated.shown(id, type, latest) : latest;
        }
        dropPassed(track);
        if (track.samples().size() == 1) {
            forget(id, type);
            return latest;
        }
        Sample from = track.samples().get(0);
        Sample to = track.samples().get(1);
        // A longer gap was a rest, and the movement began only in its last period.
        long start = Math.max(from.tick(), to.tick() - track.period());
        double fraction = (drawnTick(track) - start) / (to.tick() - start);
        return fraction <= 0 ? from.value() : type.value().form().blend(from.value(), to.value(), fraction);
    }

    /** A period behind, because the sample to head for is sent that much later than the one before it. */
    private double drawnTick(Track track) {
        return renderTick - track.period();
    }

    private void dropPassed(Track track) {
        List<Sample> samples = track.samples();
        while (samples.size() > MOST_SAMPLES
                || (samples.size() > 1 && samples.get(1).tick() <= drawnTick(track))) {
            samples.remove(0);
        }
    }
}
