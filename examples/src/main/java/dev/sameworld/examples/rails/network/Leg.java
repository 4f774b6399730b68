package dev.sameworld.examples.rails.network;

import dev.sameworld.Entity;

/** A whole track, taken in one direction. */
public record Leg(Entity track, boolean forward) implements Comparable<Leg> {
    public Leg reversed() {
        return new Leg(track, !forward);
    }

    public Span span() {
        return forward ? new Span(track, 0, 1) : new Span(track, 1, 0);
    }

    @Override
    public int compareTo(Leg other) {
        return track.equals(other.track) ? Boolean.compare(forward, other.forward) : track.compareTo(other.track);
    }
}
