package dev.sameworld.testkit;

import dev.sameworld.Player;
import dev.sameworld.internal.room.RoomProbe;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;

/** Reaches the engine's private fields, by paths such as {@code roster.seats}. */
final class Innards {
    private Innards() {}

    private static Field field(Object holder, String name) {
        try {
            Field field = holder.getClass().getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException e) {
            throw new AssertionError(e);
        }
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    static <T> T get(Object root, String path) {
        Object value = root;
        try {
            for (String name : path.split("\\.", -1)) {
                value = field(value, name).get(value);
            }
        } catch (IllegalAccessException e) {
            throw new AssertionError(e);
        }
        return (T) value;
    }

    static void set(Object holder, String name, Object value) {
        try {
            field(holder, name).set(holder, value);
        } catch (IllegalAccessException e) {
            throw new AssertionError(e);
        }
    }

    static List<Object> sessions(RoomProbe room) {
        Map<Player, Object> seats = get(room.room(), "roster.seats");
        return seats.values().stream()
                .map(seat -> Innards.<Object>get(seat, "session"))
                .filter(session -> session != null)
                .toList();
    }
}
