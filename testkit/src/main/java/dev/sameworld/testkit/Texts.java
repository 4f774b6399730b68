package dev.sameworld.testkit;

import dev.sameworld.internal.game.ComponentType;
import org.jspecify.annotations.Nullable;

/** Values as a failure's message shows them. */
final class Texts {
    private static final int MOST_CHARACTERS = 160;

    private Texts() {}

    static String brief(ComponentType type, @Nullable Object value) {
        return value == null
                ? "no " + type.name()
                : value instanceof Record ? brief(value) : type.name() + " " + brief(value);
    }

    static String brief(Object value) {
        String text = value.toString();
        return text.length() <= MOST_CHARACTERS ? text : text.substring(0, MOST_CHARACTERS) + "...";
    }
}
