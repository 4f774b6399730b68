package dev.sameworld.internal.replica;

import dev.sameworld.Disconnected;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.grid.Cells;
import dev.sameworld.internal.grid.ChunkDeltas;
import dev.sameworld.internal.grid.ChunkSection;
import dev.sameworld.internal.grid.GridDeclaration;
import dev.sameworld.internal.grid.GridShape;
import dev.sameworld.internal.grid.WholeChunks;
import dev.sameworld.internal.type.Schema;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Protocol;
import dev.sameworld.internal.wire.Section;
import dev.sameworld.internal.world.ChangeLog;
import dev.sameworld.internal.world.WorldState;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** A replica's chunks. Past its bound it drops the farthest, and tells the server. */
final class HeldChunks {
    /** One of the server's grids that this side has too. */
    private static final class Grid {
        final int onServer;
        final GridShape shape;
        final int kept;
        final Set<Long> held = new HashSet<>();
        long centre;

        Grid(int onServer, GridDeclaration local) {
            this.onServer = onServer;
            this.shape = local.shape();
            this.kept = local.kept();
        }

        long localId(long id) {
            return shape.id(GridShape.along(id, 0), GridShape.along(id, 1), GridShape.along(id, 2));
        }
    }

    private final WorldState world;
    private final ComponentType column;
    private final List<GridShape> onServer;
    private final Map<Integer, Grid> grids = new TreeMap<>();
    private final Deque<byte[]> unsent = new ArrayDeque<>();
    private final Repeats repeats = new Repeats("a chunk");

    /** Throws {@link Disconnected} if a grid that both sides have does not match. */
    HeldChunks(WorldState world, Schema schema) {
        this.world = world;
        this.column = world.components().chunks;
        this.onServer = schema.grids();
        for (GridShape theirs : onServer) {
            world.components().grids().stream()
                    .filter(local -> local.shape().name().equals(theirs.name()))
                    .forEach(local -> match(local, theirs));
        }
    }

    private void match(GridDeclaration local, GridShape theirs) {
        if (!local.shape().describe().equals(theirs.describe())) {
            throw new Disconnected(
                    Disconnected.Reason.INCOMPATIBLE,
                    "the grid " + theirs.name() + " has " + local.shape().describe() + " here, and " + theirs.describe()
                            + " on the server");
        }
        grids.put(theirs.number(), new Grid(theirs.number(), local));
        unsent.add(Section.KEEP.start().uint(theirs.number()).uint(local.kept()).toBytes());
    }

    void readCentre(BitReader in) {
        long id = onServer.get(in.index(onServer.size(), "a grid")).readPlace(in);
        Grid grid = gridOf(id);
        grid.centre = grid.localId(id);
    }

    void readChunk(BitReader in, ChangeLog log) {
        ChunkSection section = ChunkSection.read(in, onServer);
        Grid grid = gridOf(section.id());
        long id = grid.localId(section.id());
        Cells has = (Cells) world.read(id, column);
        if (has != null) {
            repeats.count(id);
        }
        if (section.operation() == ChunkSection.NEW || (has != null && section.operation() == ChunkSection.REPLACE)) {
            if (grid.held.add(id) && grid.held.size() > 2 * grid.kept + Protocol.CHUNKS_AT_ONCE) {
                throw BitReader.tooLarge(
                        "a count of chunks", grid.held.size(), 2L * grid.kept + Protocol.CHUNKS_AT_ONCE);
            }
            log.write(id, column, WholeChunks.unpack(grid.shape, id, section.content()));
        } else if (has != null) {
            log.write(id, column, ChunkDeltas.apply(has, section.content()));
        }
    }

    private Grid gridOf(long id) {
        Grid grid = grids.get(GridShape.numberOf(id));
        if (grid == null) {
            throw BitReader.malformed("chunks have come of a grid that was not asked for");
        }
        return grid;
    }

    void endUpdate(ChangeLog log) {
        repeats.endUpdate();
        dropTheFarthest(log);
    }

    private void dropTheFarthest(ChangeLog log) {
        for (Grid grid : grids.values()) {
            if (grid.held.size() > grid.kept) {
                List<Long> nearestFirst = new ArrayList<>(grid.held);
                nearestFirst.sort(Comparator.comparingLong(id -> grid.shape.apart(id, grid.centre)));
                for (long id : nearestFirst.subList(grid.kept, nearestFirst.size())) {
                    grid.held.remove(id);
                    log.write(id, column, null);
                    unsent.add(GridShape.writePlace(Section.DROPPED.start().uint(grid.onServer), id)
                            .toBytes());
                }
            }
        }
    }

    boolean anyUnsent() {
        return !unsent.isEmpty();
    }

    /** Leaves most of a batch to the rest. */
    void writeTo(BitWriter batch) {
        while (!unsent.isEmpty() && batch.byteLength() < Protocol.MAX_BATCH_BYTES / 4) {
            batch.raw(unsent.remove());
        }
    }
}
