package dev.sameworld.internal.type;

import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;

/** Wire values are Longs below {@code steps}. An angle seldom turns steadily, so its motion is not predicted. */
public record AngleType(int steps, double turn) implements Type {
    public static final int MAX_STEPS = 1 << 24;

    public AngleType {
        if (steps < 2 || steps > MAX_STEPS) {
            throw new FieldError("is an angle of " + steps + " steps; give it 2 to " + MAX_STEPS);
        }
        if (!(turn > 0) || Double.isInfinite(turn)) {
            throw new FieldError("has an impossible turn, " + turn);
        }
    }

    public Object toWire(double angle) {
        return countOf(angle);
    }

    @Override
    public Counting counting() {
        return Counting.PLAIN;
    }

    @Override
    public long countOf(double angle) {
        double count = Math.floor(angle / turn * steps + 0.5);
        // A count too large for a long is taken round while it is still a double, which is slow.
        return wrap((long) (Math.abs(count) < Long.MAX_VALUE ? count : count % steps));
    }

    @Override
    public Object fromCount(long count) {
        return wrap(count);
    }

    /** The shorter way round. */
    long difference(long from, long to) {
        long forwards = wrap(to - from);
        return 2 * forwards < steps ? forwards : forwards - steps;
    }

    public double fromWire(Object value) {
        return (Long) value * turn / steps;
    }

    @Override
    public Object defaultValue() {
        return 0L;
    }

    @Override
    public void write(BitWriter out, Object value) {
        out.uint((Long) value);
    }

    @Override
    public Object read(BitReader in) {
        return in.uint(0, steps - 1L, "an angle");
    }

    @Override
    public void writeDelta(BitWriter out, Object before, Object after) {
        out.sgamma(difference((Long) before, (Long) after));
    }

    @Override
    public Object readDelta(BitReader in, Object before) {
        return wrap((Long) before + in.sgamma());
    }

    long wrap(long count) {
        return count >= 0 && count < steps ? count : Math.floorMod(count, (long) steps);
    }

    @Override
    public String describe() {
        return turn == 360 ? "an angle in degrees" : "an angle in radians";
    }
}
