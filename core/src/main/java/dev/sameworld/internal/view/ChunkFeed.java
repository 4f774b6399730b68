package dev.sameworld.internal.view;

import dev.sameworld.internal.grid.Cells;
import dev.sameworld.internal.grid.ChunkSection;
import dev.sameworld.internal.grid.Neighbourhood;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;

/** The edits to a room's grids from one send to the next, and the sections for them, which every view shares. */
public final class ChunkFeed {
    record Edit(Cells before, Cells after) {}

    @SuppressWarnings("ArrayRecordComponent")
    private record Encoded(Cells latest, byte[] section) {}

    final List<Neighbourhood> neighbourhoods;
    final LongConsumer want;
    private final IdentityHashMap<Cells, Encoded> encoded = new IdentityHashMap<>();
    private final Map<Long, Integer> missing = new LinkedHashMap<>();
    private Map<Long, Edit> unpublished = new LinkedHashMap<>();
    private Map<Long, Edit> published = Map.of();

    /** @param want loads a chunk, or keeps it loaded */
    public ChunkFeed(List<Neighbourhood> neighbourhoods, LongConsumer want) {
        this.neighbourhoods = neighbourhoods;
        this.want = want;
    }

    /** @param turn how many chunks this viewer needs sooner */
    void missing(long id, int turn) {
        missing.merge(id, turn, Math::min);
    }

    /** Called after a send. Only so many load at once, so every viewer's first comes before anyone's second. */
    public void askForTheMissing() {
        if (!missing.isEmpty()) {
            missing.entrySet().stream()
                    .sorted(Map.Entry.comparingByValue())
                    .forEachOrdered(chunk -> want.accept(chunk.getKey()));
            missing.clear();
        }
    }

    public void edited(Cells before, Cells after) {
        unpublished.merge(after.id, new Edit(before, after), (first, last) -> new Edit(first.before(), last.after()));
    }

    void publish() {
        if (!published.isEmpty() || !unpublished.isEmpty() || !encoded.isEmpty()) {
            published = unpublished;
            unpublished = new LinkedHashMap<>();
            encoded.clear();
        }
    }

    Collection<Edit> edits() {
        return published.values();
    }

    @SuppressWarnings("ReferenceEquality")
    byte[] section(Edit edit) {
        Encoded known = encoded.get(edit.before());
        if (known == null || known.latest() != edit.after()) {
            known = new Encoded(
                    edit.after(),
                    ChunkSection.between(edit.before(), edit.after()).encode());
            encoded.put(edit.before(), known);
        }
        return known.section();
    }
}
