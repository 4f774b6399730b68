package dev.sameworld.internal.form;

import dev.sameworld.internal.type.AngleType;
import dev.sameworld.internal.type.Type;
import org.jspecify.annotations.Nullable;

/** A float or double that wraps round. */
record AngleForm(AngleType type, Class<? extends Number> javaClass) implements Form {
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
    public Object shift(Object value, Object from, Object to, double fraction) {
        double shorterWay =
                Math.IEEEremainder(((Number) to).doubleValue() - ((Number) from).doubleValue(), type.turn());
        double angle = ((Number) value).doubleValue() + shorterWay * fraction;
        return RealForm.box(javaClass, angle - type.turn() * Math.floor(angle / type.turn()));
    }

    @Override
    public boolean rounds() {
        return true;
    }
}
