package dev.sameworld.internal.type;

import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A float, or a double if wide. Wire values are Longs that count steps, or Doubles if the step is 0. */
public final class RealType implements Type {
    /** Leaves room for a prediction and its residual in a JavaScript number. */
    public static final long MAX_COUNT = 1L << 48;

    private final boolean wide;
    private final double step;
    private final double min;
    private final double max;

    /** 0 unless a whole number of steps make one. */
    private final double stepsInOne;

    private final long leastCount;
    private final long greatestCount;

    public RealType(boolean wide, double step, double min, double max) {
        if (!(step >= 0) || Double.isInfinite(step)) {
            throw new FieldError("has an impossible step, " + step);
        }
        if (!(min <= max) || Double.isInfinite(min) || Double.isInfinite(max)) {
            throw new FieldError("has an impossible range, " + min + " to " + max);
        }
        this.wide = wide;
        this.step = step;
        this.min = min;
        this.max = max;
        double nearestWhole = Math.floor(1 / step + 0.5);
        this.stepsInOne = Math.abs(nearestWhole * step - 1) < 1e-12 ? nearestWhole : 0;
        this.leastCount = Math.max(-MAX_COUNT, (long) steps(min));
        this.greatestCount = Math.min(MAX_COUNT, (long) steps(max));
    }

    public boolean wide() {
        return wide;
    }

    public double step() {
        return step;
    }

    public double min() {
        return min;
    }

    public double max() {
        return max;
    }

    public boolean stepped() {
        return step > 0;
    }

    /** Whether the number is near enough to 0 for its steps to be counted. */
    public boolean countable(double number) {
        return !stepped() || Math.abs(steps(number)) <= MAX_COUNT;
    }

    public Object toWire(double number) {
        if (stepped()) {
            return countOf(number);
        }
        return wide ? number : (double) (float) number;
    }

    public double fromWire(Object value) {
        if (!stepped()) {
            return (Double) value;
        }
        long count = (Long) value;
        // Dividing by 100 gives the double nearest to a decimal, where multiplying by 0.01 may not.
        return clamp(stepsInOne > 0 ? count / stepsInOne : count * step);
    }

    @Override
    public Object defaultValue() {
        return toWire(clamp(0));
    }

    @Override
    public void write(BitWriter out, Object value) {
        if (stepped()) {
            out.sint((Long) value);
        } else if (wide) {
            out.f64((Double) value);
        } else {
            out.f32(((Double) value).floatValue());
        }
    }

    @Override
    public Object read(BitReader in) {
        if (stepped()) {
            return inRange(in.sint());
        }
        return exactInRange(wide ? in.f64() : in.f32());
    }

    private Double exactInRange(double number) {
        if (!(number >= min && number <= max)) {
            throw BitReader.malformed(number + " is not " + describe());
        }
        return number;
    }

    @Override
    public void writeDelta(BitWriter out, Object before, Object after) {
        if (stepped()) {
            out.sgamma((Long) after - (Long) before);
        } else {
            Type.super.writeDelta(out, before, after);
        }
    }

    @Override
    public Object readDelta(BitReader in, Object before) {
        return stepped() ? inRange((Long) before + in.sgamma()) : Type.super.readDelta(in, before);
    }

    @Override
    public Counting counting() {
        return stepped() || !wide ? Counting.WITH_MOTION : Counting.NONE;
    }

    @Override
    public long toCount(Object value) {
        return stepped() ? (Long) value : countOf((Double) value);
    }

    @Override
    public long countOf(double number) {
        return stepped() ? (long) steps(number) : inOrder(Float.floatToRawIntBits((float) number));
    }

    @Override
    public Object fromCount(long count) {
        if (stepped()) {
            return inRange(count);
        }
        return exactInRange(count == (int) count ? Float.intBitsToFloat(inOrder((int) count)) : Double.NaN);
    }

    /** Turns a float's bits into a number that rises as the float does, and back. */
    private static int inOrder(int bits) {
        return bits < 0 ? bits ^ Integer.MAX_VALUE : bits;
    }

    @Override
    public String describe() {
        double largest = wide ? Double.MAX_VALUE : Float.MAX_VALUE;
        boolean unbounded = min == -largest && max == largest;
        return (wide ? "a double" : "a float") + (unbounded ? "" : " from " + shown(min) + " to " + shown(max));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RealType real && declared().equals(real.declared());
    }

    @Override
    public int hashCode() {
        return declared().hashCode();
    }

    @Override
    public String toString() {
        return "RealType" + declared();
    }

    private List<Object> declared() {
        return List.of(wide, step, min, max);
    }

    private String shown(double number) {
        return wide ? Double.toString(number) : Float.toString((float) number);
    }

    private double steps(double number) {
        return Math.floor(number / step + 0.5);
    }

    private double clamp(double number) {
        return Math.max(min, Math.min(max, number));
    }

    private Long inRange(long count) {
        if (count < leastCount || count > greatestCount) {
            throw BitReader.malformed(count + " steps of " + step + " are not " + describe());
        }
        return count;
    }
}
