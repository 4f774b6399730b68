package dev.sameworld.internal.view;

import static java.util.Objects.requireNonNull;

import dev.sameworld.internal.grid.Cells;
import dev.sameworld.internal.grid.ChunkSection;
import dev.sameworld.internal.grid.GridDeclaration;
import dev.sameworld.internal.grid.GridShape;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Section;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One client's chunks. For one that it is behind on, this keeps the version that it has, and never a list of edits. Whole chunks
 * go only as fast as the link takes them without queuing, so that they hold up nothing else.
 */
public final class Terrain implements Lane {
    /** An edit no larger than this is as urgent as movement. */
    private static final int SMALL_BYTES = 256;

    /**
     * @param since the tick of the first edit that the client lacks
     * @param large whether its section is known not to be small, so that it need not be encoded again only to find that out
     */
    private record Behind(ChunkFeed.Edit edit, long since, boolean large) {}

    private final Publisher publisher;
    private final Eye eye;
    private final Transfers transfers;
    private final BulkWindow window;
    private final List<GridView> grids = new ArrayList<>();
    private final Map<Long, Behind> behind = new LinkedHashMap<>();

    /** The chunk that is going in parts, or 0. Nothing else is said of it meanwhile. */
    private long inParts;

    private long inPartsSince;

    /** How many more bytes edits have had than new chunks, since both have been waiting. */
    private long editsAhead;

    private long renewedTick = Long.MIN_VALUE / 2;

    Terrain(Publisher publisher, Eye eye, Transfers transfers, BulkWindow window) {
        this.publisher = publisher;
        this.eye = eye;
        this.transfers = transfers;
        this.window = window;
        for (GridDeclaration grid : publisher.world.components().grids()) {
            grids.add(new GridView(grid, publisher.chunks.neighbourhoods.get(grids.size())));
        }
    }

    public void readKeep(BitReader in) {
        readGrid(in).keep((int) in.uint(0, GridDeclaration.MOST_KEPT, "a count of chunks"));
    }

    public void readDropped(BitReader in) {
        GridView grid = readGrid(in);
        long id = grid.shape.readPlace(in);
        grid.dropped(id);
        behind.remove(id);
    }

    private GridView readGrid(BitReader in) {
        return grids.get(in.index(grids.size(), "a grid"));
    }

    private GridView gridOf(long id) {
        return grids.get(GridShape.numberOf(id));
    }

    void refresh() {
        if (grids.isEmpty()) {
            return;
        }
        window.startUpdate();
        editsAhead = behind.isEmpty() || grids.stream().allMatch(grid -> grid.ready.isEmpty()) ? 0 : editsAhead;
        for (ChunkFeed.Edit edit : publisher.chunks.edits()) {
            if (gridOf(edit.after().id).held.contains(edit.after().id)) {
                behind.merge(
                        edit.after().id,
                        new Behind(edit, publisher.edition().tick, false),
                        (first, last) -> new Behind(
                                new ChunkFeed.Edit(first.edit().before(), edit.after()), first.since(), first.large()));
            }
        }
        boolean renew = publisher.edition().tick - renewedTick >= publisher.schema.tickRate();
        renewedTick = renew ? publisher.edition().tick : renewedTick;
        for (GridView grid : grids) {
            grid.refresh(eye.place(), publisher, renew);
        }
    }

    @Override
    public boolean waiting() {
        for (GridView grid : grids) {
            if (grid.mustSendCentre() || !grid.ready.isEmpty()) {
                return true;
            }
        }
        return !behind.isEmpty();
    }

    /** Edits and new chunks share the bytes equally while both wait, so that neither can shut the other out. */
    @Override
    public boolean writeNext(BitWriter out, int maxBytes) {
        boolean newFirst = editsAhead > 0;
        if (newFirst && writeNew(out)) {
            return true;
        }
        for (long id : behind.keySet()) {
            if (catchUp(id, out)) {
                return true;
            }
        }
        return !newFirst && writeNew(out);
    }

    private boolean writeNew(BitWriter out) {
        GridView next = null;
        for (GridView grid : grids) {
            if (grid.mustSendCentre()) {
                grid.centreSent = grid.centre;
                GridShape.writePlace(Section.CENTRE.start(out).uint(grid.shape.number()), grid.centre);
                return true;
            }
            next = !grid.ready.isEmpty() && (next == null || grid.held.size() < next.held.size()) ? grid : next;
        }
        if (next == null || bulkMustWait()) {
            return false;
        }
        long id = next.ready.remove();
        Cells chunk = (Cells) requireNonNull(publisher.world.read(id, publisher.world.components().chunks));
        next.held.add(id);
        byte[] section = new ChunkSection(id, ChunkSection.NEW, chunk.packed()).encode();
        editsAhead -= section.length;
        send(id, Long.MAX_VALUE, section, out);
        return true;
    }

    /** Whether the client is still to get an edit that was published by this tick. */
    boolean lacks(long id, long tick) {
        Behind edits = behind.get(id);
        return (id == inParts && inPartsSince <= tick) || (edits != null && edits.since() <= tick);
    }

    /** Starts the chunk's newest version on its way, and returns whether it could. */
    boolean catchUp(long id, BitWriter out) {
        Behind edits = behind.get(id);
        if (edits == null || id == inParts || (edits.large() && bulkMustWait())) {
            return false;
        }
        byte[] section = publisher.chunks.section(edits.edit());
        if (section.length > SMALL_BYTES && bulkMustWait()) {
            behind.replace(id, new Behind(edits.edit(), edits.since(), true));
            return false;
        }
        editsAhead += section.length;
        behind.remove(id);
        send(id, edits.since(), section, out);
        return true;
    }

    private boolean bulkMustWait() {
        return inParts != 0 || window.room() <= 0;
    }

    /** For a mark, which takes its changes whatever the budget. */
    void catchUpAtOnce(long id, BitWriter out) {
        if (id == inParts) {
            transfers.finish(this, out);
        }
        Behind edits = behind.remove(id);
        if (edits != null) {
            out.raw(publisher.chunks.section(edits.edit()));
        }
    }

    private void send(long id, long since, byte[] section, BitWriter out) {
        if (section.length <= Math.max(SMALL_BYTES, Math.min(window.room(), transfers.partBytes()))) {
            out.raw(section);
            window.spend(section.length);
            return;
        }
        inParts = id;
        inPartsSince = since;
        transfers.add(this, new Transfers.Cargo() {
            @Override
            public byte[] start() {
                return section;
            }

            @Override
            public BulkWindow window() {
                return window;
            }

            @Override
            public void finish() {
                inParts = 0;
            }
        });
    }

    boolean owes() {
        return inParts != 0 || waiting();
    }

    /** Whether any chunk in sight has yet to be sent, loaded or not. */
    public boolean incomplete() {
        return grids.stream().anyMatch(GridView::incomplete);
    }
}
