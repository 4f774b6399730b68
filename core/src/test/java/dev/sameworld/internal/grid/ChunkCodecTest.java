package dev.sameworld.internal.grid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.sameworld.Disconnected;
import dev.sameworld.internal.wire.Protocol;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ChunkCodecTest {
    private static int[] cellsOf(Cells chunk) {
        return IntStream.range(0, chunk.shape.cells()).map(chunk::at).toArray();
    }

    private static Cells random(Random random, GridShape shape) {
        char[] cells = new char[shape.cells()];
        int kinds = 1 << random.nextInt(shape.bits() + 1);
        int run = 1 + random.nextInt(200);
        for (int i = 0; i < cells.length; i++) {
            cells[i] = i > 0 && random.nextInt(run) > 0 ? cells[i - 1] : (char) random.nextInt(kinds);
        }
        return Cells.of(shape, shape.id(0, 0, 0), cells);
    }

    @Test
    void wholeChunksAndDeltasComeBackAsTheyWent() {
        Random random = new Random(1);
        for (int round = 0; round < 300; round++) {
            GridShape shape = new GridShape(
                    "g",
                    0,
                    random.nextBoolean() ? 8 : 16,
                    1 << random.nextInt(5),
                    1 << random.nextInt(5),
                    1 << random.nextInt(5),
                    false);
            Cells one = random(random, shape);
            Cells other = random(random, shape);

            assertThat(cellsOf(WholeChunks.unpack(shape, one.id, one.packed()))).isEqualTo(cellsOf(one));
            assertThat(cellsOf(ChunkDeltas.apply(one, ChunkDeltas.between(one, other))))
                    .isEqualTo(cellsOf(other));
        }
    }

    @Test
    void anyBytesGiveAChunkOrATypedError() {
        Random random = new Random(2);
        GridShape shape = new GridShape("g", 0, 8, 8, 8, 8, false);
        Cells base = random(random, shape);
        for (int round = 0; round < 500; round++) {
            byte[] bytes = new byte[random.nextInt(20)];
            random.nextBytes(bytes);
            List<Throwable> thrown = Arrays.asList(
                    catchThrowable(() -> WholeChunks.unpack(shape, base.id, bytes)),
                    catchThrowable(() -> ChunkDeltas.apply(base, bytes)));

            assertThat(thrown).allMatch(error -> error == null || error instanceof Disconnected);
        }
    }

    @Test
    void idHoldsItsGridAndPlaceAndIsNoEntitysOrPlayers() {
        GridShape shape = new GridShape("g", GridShape.MOST_GRIDS - 1, 8, 32, 32, 32, false);
        long id = shape.id(-GridShape.REACH, GridShape.REACH - 1, -3);

        assertThat(List.of(
                        GridShape.numberOf(id), GridShape.along(id, 0), GridShape.along(id, 1), GridShape.along(id, 2)))
                .containsExactly(6, -GridShape.REACH, GridShape.REACH - 1, -3);
        assertThat(GridShape.isChunk(Protocol.MAX_SAFE_INTEGER)).isFalse();
        assertThat(shape.idAt(32L * GridShape.REACH, 0, 0)).isZero();
    }
}
