package dev.sameworld.internal.simulation;

import dev.sameworld.Drift;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import java.util.List;
import java.util.Optional;

/** A client's side of diagnosis: the first run of a system whose writes were not the server's. */
record Diagnosis(Trace trace) {
    private static final int MOST_BYTES_FOR_A_WRITE = 16;

    BitWriter question(int maxBytes) {
        int most = maxBytes / MOST_BYTES_FOR_A_WRITE - 4;
        BitWriter out =
                new BitWriter().uint(trace.step).uint(trace.system.number()).flag(trace.writes.size() <= most);
        trace.writes.entrySet().stream()
                .limit(Math.max(0, most))
                .forEach(
                        write -> write.getKey().write(out).bits(write.getValue().hash(), Integer.SIZE));
        return out;
    }

    /** Empty if the server no longer has that run. */
    Optional<Drift> readCause(BitReader in, Plan plan) {
        if (in.uint() != trace.step || !in.hasMore()) {
            return Optional.empty();
        }
        Cell cell = Cell.read(in, plan);
        Tracked column = cell.column();
        Trace.Write here = trace.writes.get(cell);
        if (!in.flag()) {
            return Optional.ofNullable(here)
                    .map(write -> column.drift(
                            trace.step, cell.id(), write.after(), write.before(), Optional.of(write.cause())));
        }
        Drift.Cause onServer = Reports.readCause(in);
        List<Values.Value> values = Values.read(in, plan);
        if (values.size() != 2 || values.stream().anyMatch(value -> value.column() != column)) {
            throw Note.CAUSE.unexpected();
        }
        Object before = values.get(0).value();
        Object after = values.get(1).value();
        if (here == null) {
            return Optional.of(column.drift(trace.step, cell.id(), before, after, Optional.of(onServer)));
        }
        // A system that was given a wrong value is not to blame.
        return Optional.of(
                column.type.same(here.before(), before)
                        ? column.drift(trace.step, cell.id(), here.after(), after, Optional.of(here.cause()))
                        : column.drift(trace.step - 1, cell.id(), here.before(), before, Optional.empty()));
    }
}
