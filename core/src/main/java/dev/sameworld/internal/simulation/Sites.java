package dev.sameworld.internal.simulation;

import dev.sameworld.Drift;
import java.util.Map;
import java.util.TreeMap;

/** Where in the game's code one run of a system made each of its writes. */
final class Sites {
    /** By the place in the log at which the write began. A stack is decoded only if it is asked for. */
    private final TreeMap<Integer, Throwable> stacks = new TreeMap<>();

    void mark(int changesBefore) {
        stacks.put(changesBefore, new Throwable());
    }

    Drift.Cause causeOf(int change, Plan.SimulatedSystem system) {
        Map.Entry<Integer, Throwable> write = stacks.floorEntry(change);
        for (StackTraceElement frame :
                write == null ? new StackTraceElement[0] : write.getValue().getStackTrace()) {
            String owner = frame.getClassName();
            if (!owner.startsWith("dev.sameworld.internal.") && !owner.startsWith("java.")) {
                return new Drift.Cause(
                        system.name(),
                        frame.getFileName() == null ? owner : frame.getFileName(),
                        Math.max(0, frame.getLineNumber()));
            }
        }
        return new Drift.Cause(system.name(), "an unknown file", 0);
    }
}
