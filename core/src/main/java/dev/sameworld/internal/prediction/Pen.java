package dev.sameworld.internal.prediction;

import dev.sameworld.internal.game.ComponentType;

/** Makes what is drawn out of stored values: another value, or only some of its numbers. */
public interface Pen<T> {
    Pen<Object> VALUES = new Pen<>() {
        @Override
        public Object hold(ComponentType type, Object value) {
            return value;
        }

        @Override
        public Object blend(ComponentType type, Object from, Object to, double fraction) {
            return type.value().form().blend(from, to, fraction);
        }

        @Override
        public Object shift(ComponentType type, Object drawn, Object from, Object to, double fraction) {
            return type.value().form().shift(drawn, from, to, fraction);
        }
    };

    T hold(ComponentType type, Object value);

    T blend(ComponentType type, Object from, Object to, double fraction);

    /** Moves what it has just made by a fraction of the way from one value to the other. */
    T shift(ComponentType type, T drawn, Object from, Object to, double fraction);
}
