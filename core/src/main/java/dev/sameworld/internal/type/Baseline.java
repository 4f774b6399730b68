package dev.sameworld.internal.type;

import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Protocol;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What both sides know of one component of one entity: its wire value, how its lanes last moved, and when. The next
 * change is coded against it. It never changes, so a client that has fallen behind needs only a reference to its own.
 */
public final class Baseline {
    private static final int UNSET = 0;
    private static final int WHOLE = 1;
    private static final int PATCH = 2;
    private static final int OPERATIONS = 4;

    private final Object value;
    private final long[] motion;
    private final long tick;

    private Baseline(Object value, long[] motion, long tick) {
        this.value = value;
        this.motion = motion;
        this.tick = tick;
    }

    public static Baseline atRest(Schema.Component component, Object value, long tick) {
        return new Baseline(value, new long[component.type().lanes()], tick);
    }

    public Object value() {
        return value;
    }

    public long tick() {
        return tick;
    }

    /** Whether it has a motion that a later delta may yet be coded against. */
    public boolean moving(Schema.Component component, long now) {
        if (now - tick < component.period()) {
            for (long steps : motion) {
                if (steps != 0) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Writes the delta to a new value, and returns the baseline that a reader then has. */
    public Baseline writeDelta(BitWriter out, Schema.Component component, Object after, long now) {
        Motion lanes = predict(component, now);
        component.type().writeDelta(out, value, after, lanes);
        return new Baseline(after, lanes.seen(), now);
    }

    public Baseline readDelta(BitReader in, Schema.Component component, long now) {
        Motion lanes = predict(component, now);
        return new Baseline(component.type().readDelta(in, value, lanes), lanes.seen(), now);
    }

    /** Something that skipped a beat had stopped, so its old motion says nothing. */
    private Motion predict(Schema.Component component, long now) {
        return new Motion(now - tick == component.period() ? motion : null, motion.length);
    }

    /** Writes one change of an ENTITY section, which takes a client from the baseline that it has to the one wanted. */
    public static void writeChange(
            BitWriter out, Schema schema, int index, @Nullable Baseline has, @Nullable Baseline wanted, long now) {
        out.uint((long) OPERATIONS * index + (wanted == null ? UNSET : has == null ? WHOLE : PATCH));
        if (wanted == null) {
            return;
        }
        Schema.Component component = schema.components().get(index);
        if (has == null) {
            component.type().write(out, wanted.value);
        } else {
            component.type().writeDelta(out, has.value, wanted.value, Motion.NONE);
            out.pad();
        }
        if (wanted.motion.length > 0) {
            long age = Math.min(now - wanted.tick, component.period());
            out.uint(age);
            for (int lane = 0; age < component.period() && lane < wanted.motion.length; lane++) {
                out.sint(wanted.motion[lane]);
            }
        }
    }

    /** Reads one such change into an entity's baselines, and returns the index of its component. */
    public static int readChange(BitReader in, Schema schema, Map<Integer, Baseline> baselines, long now) {
        int code = in.index(OPERATIONS * schema.components().size(), "a component");
        int index = code / OPERATIONS;
        int operation = code % OPERATIONS;
        Schema.Component component = schema.components().get(index);
        Baseline has = baselines.get(index);
        if (operation == UNSET) {
            baselines.remove(index);
        } else if (operation == WHOLE) {
            baselines.put(index, readTail(in, component, component.type().read(in), now));
        } else if (operation == PATCH && has != null) {
            Object value = component.type().readDelta(in, has.value, Motion.NONE);
            in.pad();
            baselines.put(index, readTail(in, component, value, now));
        } else {
            throw BitReader.malformed("operation " + operation + " cannot apply to " + component.name());
        }
        return index;
    }

    private static Baseline readTail(BitReader in, Schema.Component component, Object value, long now) {
        long[] motion = new long[component.type().lanes()];
        long age = motion.length == 0 ? 0 : in.uint(0, Protocol.MAX_SAFE_INTEGER, "a baseline's age");
        for (int lane = 0; age < component.period() && lane < motion.length; lane++) {
            motion[lane] = in.sint();
        }
        return new Baseline(value, motion, now - age);
    }
}
