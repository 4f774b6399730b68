package dev.sameworld.internal.room;

import static java.util.Objects.requireNonNull;

import dev.sameworld.Diff;
import dev.sameworld.internal.world.WorldReader;
import java.util.LinkedHashMap;
import java.util.Map;

/** The game's own objects in one room, such as a physics world. */
final class RoomObjects {
    private final Room room;
    private final Map<Class<?>, Object> objects = new LinkedHashMap<>();

    RoomObjects(Room room) {
        this.room = room;
    }

    void create() {
        room.game
                .rules()
                .roomObjects
                .forEach((type, declared) -> objects.put(type, declared.create().apply(WorldReader.of(room.world))));
    }

    <T> T get(Class<T> type) {
        Object object = objects.get(type);
        if (object == null) {
            throw new IllegalArgumentException(
                    "the room has no " + type.getSimpleName() + "; declare it with .roomObject(...)");
        }
        return type.cast(object);
    }

    void committed(Diff diff) {
        objects.forEach((type, object) -> guarded(
                type,
                () -> requireNonNull(room.game.rules().roomObjects.get(type))
                        .onCommit()
                        .accept(object, diff)));
    }

    void close() {
        objects.forEach((type, object) -> {
            if (object instanceof AutoCloseable closeable) {
                guarded(type, closeable::close);
            }
        });
    }

    private interface Action {
        void run() throws Exception;
    }

    private void guarded(Class<?> type, Action action) {
        try {
            action.run();
        } catch (Throwable failure) {
            room.report("room object " + type.getSimpleName(), failure);
        }
    }
}
