package dev.sameworld.internal.form;

import dev.sameworld.internal.type.FieldError;
import dev.sameworld.internal.type.RealType;
import dev.sameworld.internal.type.Type;
import org.jspecify.annotations.Nullable;

/** A float or double, exact or stepped. */
record RealForm(RealType type, Class<? extends Number> javaClass) implements Form {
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
        double start = ((Number) from).doubleValue();
        double end = ((Number) to).doubleValue();
        return start == end ? from : box(javaClass, start * (1 - fraction) + end * fraction);
    }

    @Override
    public Object shift(Object value, Object from, Object to, double fraction) {
        double shifted = ((Number) value).doubleValue()
                + (((Number) to).doubleValue() - ((Number) from).doubleValue()) * fraction;
        return box(javaClass, Math.max(type.min(), Math.min(type.max(), shifted)));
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

    private static void requireCountable(RealType type, Number number) {
        if (!type.countable(number.doubleValue())) {
            throw new FieldError("is " + number + ", which is more than 2^48 steps of " + type.step() + " from 0");
        }
    }
}
