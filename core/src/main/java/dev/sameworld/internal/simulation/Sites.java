package dev.sameworld.internal.simulation;

import dev.sameworld.Drift;
import dev.sameworld.internal.platform.Callers;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** Where in the game's code one run of a system made each of its writes. */
final class Sites {
    private final Drift.Cause unknown;

    /** By the place in the log at which the write began. */
    private final TreeMap<Integer, Drift.Cause> causes = new TreeMap<>();

    /** A room keeps the causes of many writes, so those of one line share theirs. */
    private final Map<StackTraceElement, Drift.Cause> byFrame = new HashMap<>();

    Sites(Plan.SimulatedSystem system) {
        this.unknown = new Drift.Cause(system.name(), "an unknown file", 0);
    }

    void mark(int changesBefore) {
        causes.put(
                changesBefore,
                Callers.first(Sites::isTheGames)
                        .map(frame -> byFrame.computeIfAbsent(frame, this::causeAt))
                        .orElse(unknown));
    }

    private static boolean isTheGames(String className) {
        return !className.startsWith("dev.sameworld.internal.") && !className.startsWith("java.");
    }

    private Drift.Cause causeAt(StackTraceElement frame) {
        return new Drift.Cause(
                unknown.system(),
                frame.getFileName() == null ? frame.getClassName() : frame.getFileName(),
                Math.max(0, frame.getLineNumber()));
    }

    Drift.Cause causeOf(int change) {
        Map.Entry<Integer, Drift.Cause> write = causes.floorEntry(change);
        return write == null ? unknown : write.getValue();
    }
}
