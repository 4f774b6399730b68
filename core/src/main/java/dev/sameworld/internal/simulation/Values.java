package dev.sameworld.internal.simulation;

import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Protocol;
import dev.sameworld.internal.world.ChangeLog;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Whole, exact values, one after another. A snapshot, an accepted change and a repair are all this. */
final class Values {
    /** Null removes. */
    record Value(Tracked column, long id, @Nullable Object value) {}

    private final BitWriter out;
    private long lastId;

    Values(BitWriter out) {
        this.out = out;
    }

    void write(Tracked column, long id, @Nullable Object value) {
        out.uint(column.number).sint(id - lastId).flag(value != null);
        lastId = id;
        if (value != null) {
            column.wire.write(out, column.toWire(value));
        }
    }

    /** Reads to the end. */
    static List<Value> read(BitReader in, Plan plan) {
        List<Value> values = new ArrayList<>();
        for (long id = 0; in.hasMore(); ) {
            Tracked column = plan.read(in);
            id += in.sint();
            values.add(checked(column, id, in.flag() ? column.fromWire(column.wire.read(in)) : null));
        }
        return values;
    }

    static Value checked(Tracked column, long id, @Nullable Object value) {
        if (id < 1 || id > Protocol.MAX_SAFE_INTEGER || (value == null && !column.type.replicated())) {
            throw BitReader.malformed("a change to " + column.name + " of entity " + id + " is impossible");
        }
        return new Value(column, id, value);
    }

    static void apply(List<Value> values, ChangeLog log) {
        values.forEach(each -> log.write(each.id(), each.column().type, each.value()));
    }
}
