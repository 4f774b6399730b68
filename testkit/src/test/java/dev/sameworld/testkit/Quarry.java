package dev.sameworld.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Chunk;
import dev.sameworld.GameBuilder;
import dev.sameworld.testkit.Field.Position;
import java.util.Arrays;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;

/** A game of voxels: rolling ground along x and y, with z up. */
final class Quarry {
    static final String LAND = "land";

    record Dig(int x, int y, int z, int value) {}

    record Blast(int x, int y, int z, int radius) {}

    private Quarry() {}

    static GameBuilder game() {
        return withoutGenerator().grid(LAND, g -> g.generator(1, Quarry::hills));
    }

    static GameBuilder withoutGenerator() {
        return Field.game()
                .grid(LAND, g -> g.chunkSize(16, 16, 16).visibleWithin(16))
                .command(Dig.class, (tx, player, dig) -> {
                    tx.setCell(LAND, dig.x(), dig.y(), dig.z(), dig.value());
                    tx.require(tx.predicting() || dig.value() != 13, "unlucky");
                })
                .command(Blast.class, (tx, player, blast) -> {
                    int side = 2 * blast.radius() + 1;
                    for (int i = 0; i < side * side * side; i++) {
                        tx.setCell(
                                LAND,
                                blast.x() + i % side - blast.radius(),
                                blast.y() + i / side % side - blast.radius(),
                                blast.z() + i / side / side - blast.radius(),
                                0);
                    }
                });
    }

    static void hills(long seed, Chunk.Blank chunk) {
        fill(chunk, (x, y, z) -> z < 4 * Math.sin((x + seed % 100) / 9.0) + 3 * Math.cos(y / 7.0) ? 1 : 0);
    }

    /** Cells that do not compress. */
    static void noise(long seed, Chunk.Blank chunk) {
        Random random = new Random(Objects.hash(seed, chunk.minX(), chunk.minY(), chunk.minZ()));
        fill(chunk, (x, y, z) -> random.nextInt(256));
    }

    interface Cell {
        int at(int x, int y, int z);
    }

    static void fill(Chunk.Blank chunk, Cell cell) {
        forEachCell(chunk, (x, y, z) -> {
            chunk.set(x, y, z, cell.at(x, y, z));
            return 0;
        });
    }

    static int[] forEachCell(Chunk chunk, Cell cell) {
        return IntStream.range(0, chunk.sizeX() * chunk.sizeY() * chunk.sizeZ())
                .map(i -> cell.at(
                        chunk.minX() + i % chunk.sizeX(),
                        chunk.minY() + i / chunk.sizeX() % chunk.sizeY(),
                        chunk.minZ() + i / chunk.sizeX() / chunk.sizeY()))
                .toArray();
    }

    static void moveTo(TestRoom room, TestClient client, double x) {
        room.run(tx -> tx.teleport(client.avatar(), new Position(x, 0)));
    }

    /** Every chunk that the client holds has the room's cells. */
    static void assertAgrees(TestRoom room, TestClient client) {
        for (Chunk chunk : client.world().chunks(LAND)) {
            room.advanceUntil(() -> room.compute(tx ->
                    tx.chunkAt(LAND, chunk.minX(), chunk.minY(), chunk.minZ()).isPresent()));
            Chunk inRoom = room.world()
                    .chunkAt(LAND, chunk.minX(), chunk.minY(), chunk.minZ())
                    .orElseThrow();
            assertThat(Arrays.equals(forEachCell(chunk, chunk::cell), forEachCell(inRoom, inRoom::cell)))
                    .as("%s", chunk)
                    .isTrue();
        }
    }
}
