package dev.sameworld.bench.versus;

import dev.sameworld.bench.workload.Workload;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An entity as a real client has decoded it. */
record Sighting(String name, int kind, int hp, double x, double y, double z, double yaw) {
    /** An entity may stay in view for a tenth further than it came. */
    private static final double FARTHEST_METRES = 1.1 * Scenario.SIGHT_METRES;

    private static final double HALF = 0.5 + 1e-6;

    /** What is wrong with the view of the first client, which looks from entity 0. */
    static Optional<String> fault(List<Sighting> view, Workload truth, boolean seesAll) {
        Map<String, Sighting> unmatched = new HashMap<>();
        for (Sighting seen : view) {
            if (unmatched.put(seen.name, seen) != null) {
                return Optional.of(seen.name + " is there twice");
            }
        }
        for (int i = 0; i < truth.count; i++) {
            double distance = seesAll ? 0 : Math.hypot(truth.x[i] - truth.x[0], truth.z[i] - truth.z[0]);
            Sighting seen = distance <= FARTHEST_METRES ? unmatched.remove(Workload.name(i)) : null;
            if (seen == null && distance <= Scenario.SIGHT_METRES) {
                return Optional.of(Workload.name(i) + " is missing");
            } else if (seen != null && !seen.matches(of(truth, i), truth.side)) {
                return Optional.of("it has " + seen + " for " + of(truth, i));
            }
        }
        return unmatched.keySet().stream().findAny().map(name -> name + " should be out of sight");
    }

    static Sighting of(Workload truth, int i) {
        return new Sighting(
                Workload.name(i), truth.kind[i], truth.hp[i], truth.x[i], truth.y[i], truth.z[i], truth.yaw[i]);
    }

    private boolean matches(Sighting exact, double side) {
        double off = Math.max(Math.abs(x - exact.x), Math.max(Math.abs(y - exact.y), Math.abs(z - exact.z)));
        double turned = Math.abs(Math.IEEEremainder(yaw - exact.yaw, 2 * Math.PI));
        return kind == exact.kind
                && hp == exact.hp
                && off <= HALF * side / Workload.POSITION_STEPS
                && turned <= HALF * 2 * Math.PI / Workload.YAW_STEPS;
    }
}
