package dev.sameworld.internal.form;

import dev.sameworld.internal.type.AngleType;
import dev.sameworld.internal.type.Type;
import org.jspecify.annotations.Nullable;

/** A float or double that wraps round. */
record AngleForm(AngleType type, Class<? extends Number> javaClass) implements NumberForm {
    @Override
    public Object freeze(@Nullable Object value) {
        return RealForm.finite(javaClass, value);
    }

    @Override
    public Mapper mapper(Type wire) {
        if (!(wire instanceof AngleType angle) || angle.turn() != type.turn()) {
            throw mismatch(wire);
        }
        return Mapper.of(
                value -> angle.toWire(((Number) value).doubleValue()),
                value -> RealForm.box(javaClass, angle.fromWire(value)));
    }

    @Override
    public Object blend(Object from, Object to, double fraction) {
        return shift(from, from, to, fraction);
    }

    @Override
    public double blendNumber(double from, double to, double fraction) {
        return shiftNumber(from, from, to, fraction);
    }

    @Override
    public Object shift(Object value, Object from, Object to, double fraction) {
        return RealForm.box(
                javaClass, shiftNumber(RealForm.unbox(value), RealForm.unbox(from), RealForm.unbox(to), fraction));
    }

    @Override
    public double shiftNumber(double value, double from, double to, double fraction) {
        // Math.IEEEremainder says the same, but is a native call.
        double shorterWay = to - from - type.turn() * Math.rint((to - from) / type.turn());
        double angle = value + shorterWay * fraction;
        return RealForm.narrow(javaClass, angle - type.turn() * Math.floor(angle / type.turn()));
    }

    @Override
    public boolean rounds() {
        return true;
    }
}
