package dev.sameworld.internal.world;

import dev.sameworld.internal.game.ComponentType;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Rewindable components as of some earlier moment, where they may differ from the present. */
public interface Past {
    /** At least the entities whose component is not what it was. */
    Collection<Long> changed(ComponentType type);

    /** The value that it had, or null if it had none. */
    @Nullable
    Object value(long id, ComponentType type, @Nullable Object present);
}
