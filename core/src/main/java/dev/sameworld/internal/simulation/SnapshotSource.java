package dev.sameworld.internal.simulation;

import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.world.WorldState;

/** Every simulated value of a snapshot, column by column, where like values lie together and compress well. */
final class SnapshotSource implements Pieces.Source {
    private final Plan plan;
    private final WorldState snapshot;
    private int column;
    private long id;

    SnapshotSource(Plan plan, WorldState snapshot) {
        this.plan = plan;
        this.snapshot = snapshot;
    }

    long count() {
        return plan.columns.stream()
                .mapToLong(each -> snapshot.column(each.type).size())
                .sum();
    }

    @Override
    public boolean fill(BitWriter piece, int bytes) {
        Values values = new Values(piece);
        while (column < plan.columns.size() && piece.byteLength() < bytes) {
            Tracked tracked = plan.columns.get(column);
            id = snapshot.column(tracked.type).after(id);
            if (id > 0) {
                values.write(tracked, id, snapshot.read(id, tracked.type));
            } else {
                column++;
                id = 0;
            }
        }
        return column < plan.columns.size();
    }
}
