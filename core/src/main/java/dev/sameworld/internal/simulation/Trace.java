package dev.sameworld.internal.simulation;

import dev.sameworld.Drift;
import dev.sameworld.internal.world.ChangeLog;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one run of a system came to, for diagnosis. The order of its writes does not count, as it changes nothing. */
final class Trace {
    /** The cause is that of the last write to the cell. */
    record Write(@Nullable Object before, @Nullable Object after, int hash, Drift.Cause cause) {}

    final long step;
    final Plan.SimulatedSystem system;
    final Map<Cell, Write> writes = new LinkedHashMap<>();

    Trace(Plan plan, long step, Plan.SimulatedSystem system, ChangeLog log, Sites sites) {
        this.step = step;
        this.system = system;
        List<ChangeLog.Change> changes = log.changes();
        for (int i = 0; i < changes.size(); i++) {
            ChangeLog.Change change = changes.get(i);
            Tracked column = plan.find(change.type());
            // The next id changes only along with a spawn, which says more.
            if (column != null && change.type().replicated()) {
                Cell cell = new Cell(column, change.id());
                Write earlier = writes.get(cell);
                writes.put(
                        cell,
                        new Write(
                                earlier == null ? change.before() : earlier.before(),
                                change.after(),
                                column.hash(change.id(), change.after()),
                                sites.causeOf(i)));
            }
        }
        writes.entrySet()
                .removeIf(each -> each.getKey()
                        .column()
                        .type
                        .same(each.getValue().before(), each.getValue().after()));
    }

    int hash() {
        return writes.values().stream().mapToInt(Write::hash).sum();
    }
}
