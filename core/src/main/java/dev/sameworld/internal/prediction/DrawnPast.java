package dev.sameworld.internal.prediction;

import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.world.Past;
import dev.sameworld.internal.world.WorldState;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rewindable components of one frame, as they were drawn. */
public final class DrawnPast implements Past {
    private final Map<ComponentType, Map<Long, Object>> values = new HashMap<>();

    public DrawnPast(WorldState world, Drawing drawing) {
        for (ComponentType type : world.components().replicated()) {
            if (type.rewindable()) {
                Map<Long, Object> drawn = new HashMap<>();
                world.column(type).forEach((id, latest) -> drawn.put(id, drawing.shown(id, type, latest)));
                values.put(type, drawn);
            }
        }
    }

    @Override
    public Collection<Long> changed(ComponentType type) {
        return values.getOrDefault(type, Map.of()).keySet();
    }

    @Override
    public @Nullable Object value(long id, ComponentType type, @Nullable Object present) {
        return values.getOrDefault(type, Map.of()).get(id);
    }
}
