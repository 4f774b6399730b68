package dev.sameworld.examples.rails.network;

import dev.sameworld.Entity;
import dev.sameworld.Range;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One segment, from a node to another. Trains run on it both ways.
 *
 * @param bend its shape, unless it is a child
 * @param alongside makes it a child, whose shape is its parent's
 */
public record Track(Entity from, Entity to, Bend bend, Optional<Alongside> alongside, Fittings fittings)
        implements Part {
    /** The distance between the tracks of a pair. */
    public static final double SPACING = 10;

    /** A stretch of the parent, and how far to the left of the parent's own direction the child lies. */
    public record Alongside(
            Span span, @Range(min = -100, max = 100) double offset) {
        /** The pin for the place that is this fraction of the way along the child. */
        public Pin pin(double fraction) {
            return new Pin(span.spot(fraction), offset);
        }
    }

    public static Track free(Entity from, Entity to, Bend bend, Fittings fittings) {
        return new Track(from, to, bend, Optional.empty(), fittings);
    }

    public static Track child(Entity from, Entity to, Alongside alongside, Fittings fittings) {
        return new Track(from, to, Bend.EVEN, Optional.of(alongside), fittings);
    }

    /** The node that a train reaches, going forward or back. */
    public Entity end(boolean forward) {
        return forward ? to : from;
    }

    public boolean sameEnds(Track other) {
        return from.equals(other.from) && to.equals(other.to);
    }

    public Track with(Fittings others) {
        return new Track(from, to, bend, alongside, others);
    }

    @Override
    public List<Entity> references() {
        List<Entity> references = new ArrayList<>(List.of(from, to));
        alongside.ifPresent(parent -> references.add(parent.span().track()));
        fittings.platform().ifPresent(platform -> references.add(platform.station()));
        return references;
    }
}
