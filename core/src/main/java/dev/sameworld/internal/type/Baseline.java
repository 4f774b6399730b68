package dev.sameworld.internal.type;

import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Protocol;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * What both sides know of one component of one entity: its value as {@link Leaves}, how they last moved, and when. The next
 * change is coded against it. A client moves its own on in place. The server's never change, so a view that has fallen behind
 * needs only a reference to those that its client has.
 */
public final class Baseline {
    private static final int UNSET = 0;
    private static final int WHOLE = 1;
    private static final int PATCH = 2;
    private static final int OPERATIONS = 4;

    /** Each leaf's count, and then each one's motion. */
    private final long[] numbers;

    private final Object[] others;
    private long tick;

    /** Takes over arrays that {@link Leaves} made. */
    public Baseline(long[] numbers, Object[] others, long tick) {
        this.numbers = numbers;
        this.others = others;
        this.tick = tick;
    }

    public static Baseline atRest(Schema.Component component, Object value, long tick) {
        Baseline baseline =
                new Baseline(component.leaves().newNumbers(), component.leaves().newOthers(), tick);
        Leaves.spread(component.type(), value, 0, baseline.numbers, baseline.others);
        return baseline;
    }

    public Baseline withoutMotion() {
        long[] still = numbers.clone();
        Arrays.fill(still, still.length / 2, still.length, 0);
        return new Baseline(still, others, tick);
    }

    /** Makes the wire value afresh. */
    public Object value(Schema.Component component) {
        return component.leaves().gather(numbers, others);
    }

    public long tick() {
        return tick;
    }

    /** Whether it has a motion that a later delta may yet be coded against. */
    public boolean moving(Schema.Component component, long now) {
        if (now - tick < component.period()) {
            for (int motion = numbers.length / 2; motion < numbers.length; motion++) {
                if (numbers[motion] != 0) {
                    return true;
                }
            }
        }
        return false;
    }

    /**
     * Works out the step to a baseline that has only just been made, and gives that one its motion. Each leaf gets a
     * residual, and one that has no count also writes its delta if it changed. Returns whether anything did.
     */
    public boolean stepTo(Baseline next, Schema.Component component, long[] residuals, int first, BitWriter deltas) {
        Leaves leaves = component.leaves();
        int size = leaves.size();
        boolean steady = steadyAt(next.tick, component);
        long anyChange = 0;
        for (int leaf = 0; leaf < size; leaf++) {
            long change = next.numbers[leaf] - numbers[leaf];
            if (leaves.counting[leaf] == Type.Counting.WITH_MOTION) {
                next.numbers[size + leaf] = change;
            } else if (leaves.types[leaf] instanceof AngleType angle) {
                change = angle.difference(numbers[leaf], next.numbers[leaf]);
            } else if (leaves.counting[leaf] == Type.Counting.NONE && !others[leaf].equals(next.others[leaf])) {
                leaves.types[leaf].writeDelta(deltas, others[leaf], next.others[leaf]);
                change = 1;
            }
            residuals[first + leaf] = steady ? change - numbers[size + leaf] : change;
            anyChange |= change;
        }
        return anyChange != 0;
    }

    /** Takes such a step, on the client. */
    public void step(Schema.Component component, long now, long[] residuals, int first, BitReader deltas) {
        Leaves leaves = component.leaves();
        int size = leaves.size();
        boolean steady = steadyAt(now, component);
        tick = now;
        for (int leaf = 0; leaf < size; leaf++) {
            long change = steady ? residuals[first + leaf] + numbers[size + leaf] : residuals[first + leaf];
            if (leaves.counting[leaf] == Type.Counting.WITH_MOTION) {
                numbers[leaf] += change;
                numbers[size + leaf] = change;
            } else if (leaves.types[leaf] instanceof AngleType angle) {
                numbers[leaf] = angle.wrap(numbers[leaf] + change);
            } else if (leaves.counting[leaf] == Type.Counting.PLAIN) {
                numbers[leaf] += change;
            } else if (change == 1) {
                others[leaf] = leaves.types[leaf].readDelta(deltas, others[leaf]);
            } else if (change != 0) {
                throw BitReader.malformed(leaves.types[leaf].describe() + " has a residual of " + change);
            }
        }
    }

    /** Something that skipped a beat had stopped, so its old motion says nothing. */
    private boolean steadyAt(long now, Schema.Component component) {
        return now - tick == component.period();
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
            component.type().write(out, wanted.value(component));
        } else {
            component.type().writeDelta(out, has.value(component), wanted.value(component));
            out.pad();
        }
        Leaves leaves = component.leaves();
        if (leaves.anyMotion) {
            long age = Math.min(now - wanted.tick, component.period());
            out.uint(age);
            for (int leaf = 0; age < component.period() && leaf < leaves.size(); leaf++) {
                if (leaves.counting[leaf] == Type.Counting.WITH_MOTION) {
                    out.sint(wanted.numbers[leaves.size() + leaf]);
                }
            }
        }
    }

    /** The component with this index now has this baseline, or none. */
    public record Change(int index, @Nullable Baseline after) {}

    /** Reads one such change to an entity that has these baselines. */
    public static Change readChange(BitReader in, Schema schema, IntFunction<@Nullable Baseline> baselines, long now) {
        int code = in.index(OPERATIONS * schema.components().size(), "a component");
        int index = code / OPERATIONS;
        int operation = code % OPERATIONS;
        Schema.Component component = schema.components().get(index);
        Baseline has = baselines.apply(index);
        if (operation == UNSET) {
            return new Change(index, null);
        } else if (operation == WHOLE) {
            return new Change(index, readTail(in, component, component.type().read(in), now));
        } else if (operation == PATCH && has != null) {
            Object value = component.type().readDelta(in, has.value(component));
            in.pad();
            return new Change(index, readTail(in, component, value, now));
        }
        throw BitReader.malformed("operation " + operation + " cannot apply to " + component.name());
    }

    private static Baseline readTail(BitReader in, Schema.Component component, Object value, long now) {
        Leaves leaves = component.leaves();
        long age = leaves.anyMotion ? in.uint(0, Protocol.MAX_SAFE_INTEGER, "a baseline's age") : 0;
        Baseline baseline = atRest(component, value, now - age);
        for (int leaf = 0; age < component.period() && leaf < leaves.size(); leaf++) {
            if (leaves.counting[leaf] == Type.Counting.WITH_MOTION) {
                long motion = in.sint();
                if (motion < -2 * RealType.MAX_COUNT || motion > 2 * RealType.MAX_COUNT) {
                    throw BitReader.malformed("a motion is wider than any range");
                }
                baseline.numbers[leaves.size() + leaf] = motion;
            }
        }
        return baseline;
    }
}
