package dev.sameworld.internal.delta;

import dev.sameworld.internal.wire.Odds;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What a run of DELTAS sections has taught both ends. It learns only from what the client was sent, so it gives nothing
 * away. A copy shares each component's part until it writes to it.
 */
public final class DeltaStream {
    /** Out of 4,096: that a section is of the private stream, and that it starts its stream afresh. */
    static final int CHANCE_OF_PRIVATE = 1024;

    static final int CHANCE_OF_FRESH = 64;

    /** For the step from one component to the next. */
    final short[] odds;

    private @Nullable Track[] tracks;

    public DeltaStream() {
        this(new short[Odds.FOR_A_NUMBER], new Track[0]);
    }

    private DeltaStream(short[] odds, @Nullable Track[] tracks) {
        this.odds = odds;
        this.tracks = tracks;
    }

    /** This one must not be written to afterwards, unless the copy is thrown away first. */
    public DeltaStream copy() {
        return new DeltaStream(odds.clone(), tracks.clone());
    }

    boolean isFresh() {
        return tracks.length == 0;
    }

    Track track(int component, int leaves) {
        if (component >= tracks.length) {
            tracks = Arrays.copyOf(tracks, component + 1);
        }
        Track track = tracks[component];
        if (track == null || track.writer != odds) {
            track = track == null ? new Track(odds, leaves) : new Track(odds, track);
            tracks[component] = track;
        }
        return track;
    }
}
