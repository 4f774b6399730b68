package dev.sameworld.examples.rails.network;

import dev.sameworld.Entity;
import dev.sameworld.Range;

/** A stretch of one track. It runs against the track if its end is less than its start. */
public record Span(
        Entity track,
        @Range(min = 0, max = 1) double start,
        @Range(min = 0, max = 1) double end) {
    public boolean forward() {
        return start < end;
    }

    public Leg leg() {
        return new Leg(track, forward());
    }

    public Span reversed() {
        return new Span(track, end, start);
    }

    /** The spot that is this fraction of the way through. */
    public Spot spot(double fraction) {
        return new Spot(track, Math.max(0, Math.min(1, start + (end - start) * fraction)));
    }

    /** The opposite of {@link #spot}. It is from 0 to 1 only for a place within this span. */
    public double fractionAt(double at) {
        return (at - start) / (end - start);
    }

    /** Whether the place is within this span, and is not one of its ends. */
    public boolean straddles(double at) {
        return Math.min(start, end) + Spot.ROUNDING < at && at < Math.max(start, end) - Spot.ROUNDING;
    }

    public boolean covers(double at) {
        return Math.min(start, end) - Spot.ROUNDING <= at && at <= Math.max(start, end) + Spot.ROUNDING;
    }

    public boolean overlaps(Span other) {
        double shared = Math.min(Math.max(start, end), Math.max(other.start, other.end))
                - Math.max(Math.min(start, end), Math.min(other.start, other.end));
        return track.equals(other.track) && shared > Spot.ROUNDING;
    }

    /** Turns a distance to the left of this span into one to the left of its track, or the other way about. */
    public double left(double offset) {
        return forward() ? offset : -offset;
    }
}
