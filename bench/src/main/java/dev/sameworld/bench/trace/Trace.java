package dev.sameworld.bench.trace;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/** A recording, as one frame for each tick. */
record Trace(List<Frame> frames) {
    /** Where one person is in one frame, in metres. */
    record Row(int line, long person, double x, double y) {}

    record Frame(long number, Collection<Row> rows) {}

    /** A recording may keep only every nth frame. A stretch with nobody in it plays as one empty frame. */
    static Trace of(SortedMap<Long, Map<Long, Row>> rowsByFrame) {
        long first = rowsByFrame.firstKey();
        long stride = rowsByFrame.keySet().stream()
                .map(number -> BigInteger.valueOf(number - first))
                .reduce(BigInteger.ZERO, BigInteger::gcd)
                .longValue();
        List<Frame> frames = new ArrayList<>();
        long expected = first;
        for (Map.Entry<Long, Map<Long, Row>> frame : rowsByFrame.entrySet()) {
            if (frame.getKey() != expected) {
                frames.add(new Frame(expected, List.of()));
            }
            frames.add(new Frame(frame.getKey(), List.copyOf(frame.getValue().values())));
            expected = frame.getKey() + stride;
        }
        return new Trace(frames);
    }

    long rows() {
        return frames.stream().mapToLong(frame -> frame.rows().size()).sum();
    }

    long people() {
        return frames.stream()
                .flatMap(frame -> frame.rows().stream())
                .mapToLong(Row::person)
                .distinct()
                .count();
    }

    int largestCrowd() {
        return frames.stream().mapToInt(frame -> frame.rows().size()).max().orElse(0);
    }
}
