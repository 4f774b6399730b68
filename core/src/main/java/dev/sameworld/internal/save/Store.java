package dev.sameworld.internal.save;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Keeps rooms' rows. Calls block, and come from many threads at once. Any of them throws {@link StoreFailure} if the store
 * is not working just now, and {@link BadSave} if what it holds is damaged.
 */
public interface Store {
    record RoomKey(String game, String room) {
        @Override
        public String toString() {
            return game + "/" + room;
        }
    }

    /**
     * Rows as of one moment.
     *
     * @param exists whether the room has been written, and not deleted since
     * @param revision 0 at first; it rises with every write or deletion of the room, and with nothing else
     */
    record Reading(boolean exists, long revision, List<Row> rows) {}

    /** The right to write a room, until the next claim. An incarnation is never given twice, even after a deletion. */
    record Claim(long incarnation, long revision) {}

    /** Applied in this order: all rows are cleared, then groups dropped, then keys deleted, then rows put. */
    record Batch(boolean clear, List<String> droppedGroups, List<Row.Key> deleted, List<Row> rows) {}

    /** Reads one group, or every group if given null. It changes nothing. */
    Reading read(RoomKey room, @Nullable String group);

    /** Raises the room's incarnation, whether or not the room exists. */
    Claim claim(RoomKey room);

    /**
     * Applies the whole batch or none of it, and returns once it is on disk. After a failure it may be either, and the
     * caller writes the same changes again.
     *
     * @return false, having written nothing, if the room has been claimed since
     */
    boolean write(RoomKey room, long incarnation, Batch batch);

    /** As {@link #write}, but it need not wait, so that any number of rooms can share a commit. It may throw or fail the future. */
    default CompletableFuture<Boolean> startWrite(RoomKey room, long incarnation, Batch batch) {
        return CompletableFuture.completedFuture(write(room, incarnation, batch));
    }

    /** Throws if a write would fail now. */
    void probe();
}
