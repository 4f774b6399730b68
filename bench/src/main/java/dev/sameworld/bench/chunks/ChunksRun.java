package dev.sameworld.bench.chunks;

import static dev.sameworld.bench.chunks.Visit.LAND;

import dev.sameworld.Chunk;
import dev.sameworld.bench.measure.CountingRelay;
import dev.sameworld.bench.measure.Spread;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.zip.GZIPOutputStream;

/**
 * What a landscape, and then single edits to it, cost at the socket.
 *
 * @param mixedRatio all of the terrain's bytes, over gzip's for only the chunks that are not uniform
 */
record ChunksRun(
        long editBytes,
        long largestEditBytes,
        double chunkRatio,
        double mixedRatio,
        int chunks,
        int uniformChunks,
        long terrainBytes,
        long gzipBytes) {
    /** At the default distance. */
    private static final int IN_SIGHT = 257;

    private static final int EDITS = 15;

    /** A value that the landscape does not have. */
    private static final int BRICK = 200;

    static ChunksRun measure() throws IOException {
        try (Visit visit = new Visit(Visit.game(Landscape::generate).build(), CountingRelay.UNTHROTTLED)) {
            long before = visit.relay.passed();
            visit.enter();
            List<Chunk> chunks = visit.awaitChunks(IN_SIGHT);
            long terrain = visit.relay.passed() - before;
            double[] edits = new double[EDITS];
            for (int edit = 0; edit < EDITS; edit++) {
                edits[edit] = bytesToBuildAt(visit, 11 * edit - 77, 60 - 9 * edit);
            }
            visit.requireTheServersCells();
            return of(Spread.of(edits), terrain, chunks);
        }
    }

    private static long bytesToBuildAt(Visit visit, int x, int z) {
        int y = Landscape.ground(x, z) + 1;
        // An update after a quiet tick has to say which tick it is, so it is the dearer kind.
        visit.run(tx -> {});
        long before = visit.relay.passed();
        visit.run(tx -> tx.setCell(LAND, x, y, z, BRICK));
        visit.playUntil("an edit", () -> visit.client.replica().cell(LAND, x, y, z) == BRICK);
        return visit.relay.passed() - before;
    }

    private static ChunksRun of(Spread edits, long terrain, List<Chunk> chunks) throws IOException {
        long gzip = 0;
        long gzipOfMixed = 0;
        for (Chunk chunk : chunks) {
            int least = Math.min(
                    gzipped(Visit.cells(chunk, 0, 1, 2)),
                    Math.min(gzipped(Visit.cells(chunk, 0, 2, 1)), gzipped(Visit.cells(chunk, 1, 0, 2))));
            gzip += least;
            gzipOfMixed += chunk.uniform() ? 0 : least;
        }
        return new ChunksRun(
                (long) edits.median(),
                (long) edits.max(),
                (double) terrain / gzip,
                (double) terrain / gzipOfMixed,
                chunks.size(),
                (int) chunks.stream().filter(Chunk::uniform).count(),
                terrain,
                gzip);
    }

    /** The stream's level is zlib's default, which is 6. */
    private static int gzipped(byte[] cells) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (GZIPOutputStream gzip = new GZIPOutputStream(bytes)) {
            gzip.write(cells);
        }
        return bytes.size();
    }
}
