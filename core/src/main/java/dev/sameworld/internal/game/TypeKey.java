package dev.sameworld.internal.game;

import dev.sameworld.internal.form.FormCatalog;

/** Stands for a type in a game's declarations. It is a class, or for a type that has none the {@link ValueType} itself. */
public interface TypeKey {
    static TypeKey of(Class<?> type) {
        return new OfClass(type);
    }

    /** For messages. */
    String name();

    /** Object if it has no class, and so no handler either. */
    Class<?> javaClass();

    /** A class is read only when the game is built, as its shape may be given last. */
    ValueType resolve(FormCatalog catalog);

    record OfClass(Class<?> javaClass) implements TypeKey {
        @Override
        public String name() {
            return javaClass.getSimpleName();
        }

        @Override
        public ValueType resolve(FormCatalog catalog) {
            return ValueType.of(javaClass, catalog);
        }
    }
}
