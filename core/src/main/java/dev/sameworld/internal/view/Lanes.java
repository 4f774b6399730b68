package dev.sameworld.internal.view;

import dev.sameworld.internal.wire.BitWriter;

/** Shares bytes equally among the lanes that have something to send, over any number of updates. */
final class Lanes {
    private final Lane[] lanes;

    /** Start-time fair queuing: each lane's bytes so far, where an idle lane saves up none. */
    private final long[] served;

    private long clock;

    Lanes(Lane... lanes) {
        this.lanes = lanes;
        this.served = new long[lanes.length];
    }

    boolean waiting() {
        for (Lane lane : lanes) {
            if (lane.waiting()) {
                return true;
            }
        }
        return false;
    }

    /** Writes until the writer holds this many bytes, or no lane can go on. */
    void fill(BitWriter out, long totalBytes) {
        int stuck = 0;
        while (out.byteLength() < totalBytes) {
            int next = leastServed(stuck);
            if (next < 0) {
                return;
            }
            int before = out.byteLength();
            if (lanes[next].writeNext(out, (int) (totalBytes - before))) {
                clock = Math.max(clock, served[next]);
                served[next] = clock + out.byteLength() - before;
                stuck = 0;
            } else {
                stuck |= 1 << next;
            }
        }
    }

    private int leastServed(int stuck) {
        int least = -1;
        for (int lane = 0; lane < lanes.length; lane++) {
            if ((stuck & (1 << lane)) == 0 && lanes[lane].waiting() && (least < 0 || served[lane] < served[least])) {
                least = lane;
            }
        }
        return least;
    }
}
