package dev.sameworld.internal.simulation;

import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The server's side of diagnosis: its recent runs of systems, to compare with the first that went otherwise on a client. */
final class Traces {
    private static final int MOST_RUNS = 50_000;
    private static final int MOST_WRITES = 500_000;

    private final Plan plan;
    private final Deque<Trace> recent = new ArrayDeque<>();
    private long writes;

    Traces(Plan plan) {
        this.plan = plan;
    }

    void add(Trace trace) {
        recent.add(trace);
        writes += trace.writes.size();
        while (recent.size() > MOST_RUNS || (writes > MOST_WRITES && recent.size() > 1)) {
            writes -= recent.remove().writes.size();
        }
    }

    void clear() {
        recent.clear();
        writes = 0;
    }

    /** Reads the hashes of a client's writes, and answers with the first cell that differs, or with nothing if it cannot tell. */
    BitWriter explain(BitReader in) {
        long step = in.uint();
        long system = in.uint();
        BitWriter out = new BitWriter().uint(step);
        Trace trace = recent.stream()
                .filter(each -> each.step == step && each.system.number() == system)
                .findFirst()
                .orElse(null);
        Cell cell = trace == null ? null : firstToDiffer(in, trace);
        if (trace != null && cell != null) {
            Trace.Write write = trace.writes.get(cell);
            cell.write(out).flag(write != null);
            if (write != null) {
                Reports.write(out, write.cause());
                Values values = new Values(out);
                values.write(cell.column(), cell.id(), write.before());
                values.write(cell.column(), cell.id(), write.after());
            }
        }
        return out;
    }

    private @Nullable Cell firstToDiffer(BitReader in, Trace trace) {
        boolean whole = in.flag();
        Map<Cell, Trace.Write> unmatched = new LinkedHashMap<>(trace.writes);
        while (in.hasMore()) {
            Cell cell = Cell.read(in, plan);
            Trace.Write here = unmatched.remove(cell);
            if (here == null || here.hash() != (int) in.bits(Integer.SIZE)) {
                return cell;
            }
        }
        return whole ? unmatched.keySet().stream().findFirst().orElse(null) : null;
    }
}
