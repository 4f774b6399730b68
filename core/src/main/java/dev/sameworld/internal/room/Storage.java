package dev.sameworld.internal.room;

import dev.sameworld.Disconnected;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.save.Bundle;
import dev.sameworld.internal.world.ChangeLog;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Where a room keeps what must outlast it, and the groups of values that are out of its world. It is used on the room's thread. */
interface Storage {
    /** The value of this column has changed in the world. */
    void changed(long id, ComponentType column);

    /** As {@link #changed}, where it is known what was there before. */
    void committed(ChangeLog.Change change);

    /** Null unless the room is saved. */
    default @Nullable Checkpoints checkpoints() {
        return null;
    }

    /** Runs the first once all that has happened so far is on disk, or the second if the room closes without that. */
    void whenSaved(Runnable then, Runnable ifNever);

    default void whenSaved(Runnable then) {
        whenSaved(then, () -> {});
    }

    /** Why nothing can be saved just now, if that is so. Any thread may ask. */
    @Nullable
    String problem();

    /** Ids from here on are not yet safe from being given again after a crash. */
    long idLimit();

    /** Puts a group away, or drops it if given null, in the same save as this tick's other changes. */
    void put(String group, @Nullable Bundle bundle);

    /** Hands a group over, or null if there is none, at once or in a later tick. Only one of the two callbacks runs. */
    void fetch(String group, Consumer<@Nullable Bundle> then, Consumer<Disconnected> bounce);

    /** Called at the end of every tick, when the world is whole. */
    void endTick();

    /** No {@link #endTick} before this tick's will do anything, unless the room does. It may be too early, but not too late. */
    long nextDueTick();

    /** The room has run its last rule. */
    void finish(Runnable then);

    /** The room has closed, saved or not. */
    void close();
}
