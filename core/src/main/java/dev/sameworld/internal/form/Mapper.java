package dev.sameworld.internal.form;

import java.util.function.UnaryOperator;

/** Turns frozen Java values into the wire values of one type, and back. */
public interface Mapper {
    Object toWire(Object value);

    Object fromWire(Object wire);

    /** False if the wire value is, or has a field that is, an enum constant that this side lacks. */
    default boolean knows(Object wire) {
        return true;
    }

    static Mapper of(UnaryOperator<Object> toWire, UnaryOperator<Object> fromWire) {
        return new Mapper() {
            @Override
            public Object toWire(Object value) {
                return toWire.apply(value);
            }

            @Override
            public Object fromWire(Object wire) {
                return fromWire.apply(wire);
            }
        };
    }
}
