package dev.sameworld.internal.form;

import dev.sameworld.internal.type.FieldError;
import dev.sameworld.internal.type.RealType;
import dev.sameworld.internal.type.Type;
import org.jspecify.annotations.Nullable;

/** A float or double, exact or stepped. */
record RealForm(RealType type, Class<? extends Number> javaClass) implements NumberForm {
    @Override
    public Object freeze(@Nullable Object value) {
        Number number = finite(javaClass, value);
        if (number.doubleValue() < type.min() || number.doubleValue() > type.max()) {
            throw new FieldError("is " + number + ", but must be " + type.describe());
        }
        requireCountable(type, number);
        return number;
    }

    @Override
    public Mapper mapper(Type wire) {
        if (!(wire instanceof RealType real)
                || real.wide() != type.wide()
                || real.min() != type.min()
                || real.max() != type.max()) {
            throw mismatch(wire);
        }
        boolean sameStep = real.equals(type);
        return Mapper.of(
                value -> {
                    if (!sameStep) {
                        requireCountable(real, (Number) value);
                    }
                    return real.toWire(((Number) value).doubleValue());
                },
                value -> box(javaClass, real.fromWire(value)));
    }

    @Override
    public Object blend(Object from, Object to, double fraction) {
        return box(javaClass, blendNumber(unbox(from), unbox(to), fraction));
    }

    @Override
    public double blendNumber(double from, double to, double fraction) {
        return from == to ? from : narrow(javaClass, from * (1 - fraction) + to * fraction);
    }

    @Override
    public Object shift(Object value, Object from, Object to, double fraction) {
        return box(javaClass, shiftNumber(unbox(value), unbox(from), unbox(to), fraction));
    }

    @Override
    public double shiftNumber(double value, double from, double to, double fraction) {
        return narrow(javaClass, Math.max(type.min(), Math.min(type.max(), value + (to - from) * fraction)));
    }

    @Override
    public boolean rounds() {
        return type.stepped();
    }

    static Number finite(Class<? extends Number> javaClass, @Nullable Object value) {
        Number number = Form.expect(javaClass, value);
        if (!Double.isFinite(number.doubleValue())) {
            throw new FieldError("is " + number + ", but must be a finite number");
        }
        return number;
    }

    static Object box(Class<? extends Number> javaClass, double number) {
        if (javaClass == Float.class) {
            return (float) number;
        }
        return number;
    }

    static double unbox(Object number) {
        return ((Number) number).doubleValue();
    }

    static double narrow(Class<? extends Number> javaClass, double number) {
        return javaClass == Float.class ? (float) number : number;
    }

    private static void requireCountable(RealType type, Number number) {
        if (!type.countable(number.doubleValue())) {
            throw new FieldError("is " + number + ", which is more than 2^48 steps of " + type.step() + " from 0");
        }
    }
}
