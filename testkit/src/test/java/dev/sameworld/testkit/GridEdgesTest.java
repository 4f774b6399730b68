package dev.sameworld.testkit;

import static dev.sameworld.testkit.Quarry.LAND;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Chunk;
import dev.sameworld.Game;
import dev.sameworld.GameBuilder;
import dev.sameworld.GridOptions;
import dev.sameworld.Place;
import dev.sameworld.Refusal;
import dev.sameworld.Tx;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.grid.Cells;
import dev.sameworld.internal.grid.ChunkSection;
import dev.sameworld.internal.grid.GridShape;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Section;
import dev.sameworld.testkit.Field.Position;
import dev.sameworld.testkit.Quarry.Dig;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How far a grid reaches, how fast a room loads its chunks, and how many a client keeps. */
@Tag("edges")
class GridEdgesTest {
    /** Jumps far to the west, and asks for so many chunks far to the east. */
    record Survey(int chunks) {}

    private static final int EDGE = 8;
    private static final int FAR = 8000;

    /** The corners of the chunks that have been generated since the room settled. */
    private final List<Place> made = new ArrayList<>();

    private TestRoom room;
    private TestClient ann;

    private void open(double sight) {
        open(Quarry.withoutGenerator()
                .grid(
                        LAND,
                        g -> g.chunkSize(EDGE, EDGE, EDGE)
                                .visibleWithin(sight)
                                .generator(1, (seed, chunk) -> made.add(cornerOf(chunk))))
                .command(Survey.class, (tx, player, survey) -> {
                    tx.teleport(tx.avatar(player), new Position(-FAR, 0));
                    askFor(tx, survey.chunks());
                }));
    }

    private void open(GameBuilder game) {
        room = TestRoom.of(game.build());
        ann = room.join("ann");
        room.settle();
        made.clear();
    }

    private static Place cornerOf(Chunk chunk) {
        return Place.of(chunk.minX(), chunk.minY(), chunk.minZ());
    }

    private static void askFor(Tx tx, int chunks) {
        IntStream.range(0, chunks).forEach(i -> tx.chunkAt(LAND, FAR + EDGE * i, 0, 0));
    }

    private List<Place> madeAfterOneTick() {
        room.advanceUntil(() -> !made.isEmpty());
        return List.copyOf(made);
    }

    @ParameterizedTest
    @CsvSource({"1, 0, 0", "0, 1, 0", "0, 0, 1"})
    void reach(int x, int y, int z) {
        open(1);
        for (int last : new int[] {524_288 * EDGE - 1, -524_288 * EDGE}) {
            int past = last + Integer.signum(last);
            ann.await(ann.send(new Dig(x * last, y * last, z * last, 7)));
            Refusal refusal = Field.refusalOf(ann, new Dig(x * past, y * past, z * past, 7));

            assertThat(room.world().cell(LAND, x * last, y * last, z * last)).isEqualTo(7);
            assertThat(refusal).hasMessageContaining("does not reach");
            assertThat(refusal.kind()).isEqualTo(Refusal.Kind.INVALID);
        }
    }

    /** {@link DeclarationEdgesTest} has one more of each. */
    @Test
    void clientGetsTheLargestChunkAtTheEndOfTheLastGridAndMayAskToKeepTheMost() {
        GameBuilder game = Field.game();
        IntStream.range(0, 6).forEach(i -> game.grid("other" + i, g -> g.zone("elsewhere")));
        open(game.grid(
                LAND, g -> g.chunkSize(64, 64, 64).cellBits(16).visibleWithin(1).keepChunks(65_536)));
        int last = 524_288 * 64 - 1;
        Quarry.moveTo(room, ann, last);
        room.settle();
        room.run(tx -> tx.setCell(LAND, last, 63, 63, 65_535));
        room.settle();

        assertThat(ann.world().cell(LAND, last, 63, 63)).isEqualTo(65_535);
    }

    @ParameterizedTest
    @CsvSource({"127, 127, 1", "128, 128, 0", "129, 128, 0"})
    void roomLoadsTheRulesChunksAndThenThePlayersNearest(int asked, int forTheRule, int forThePlayer) {
        open(1);
        ann.await(ann.send(new Survey(asked)));

        assertThat(madeAfterOneTick())
                .containsExactlyElementsOf(Stream.concat(
                                IntStream.range(0, forTheRule).mapToObj(i -> Place.of(FAR + EDGE * i, 0)),
                                Stream.of(Place.of(-FAR, 0)).limit(forThePlayer))
                        .toList());
        room.settle();
        assertThat(ann.world().chunkAt(LAND, -FAR, 0, 0)).isPresent();
    }

    @ParameterizedTest
    @CsvSource({"3, 3", "4, 4", "5, 4"})
    void threadsThatLoad(int chunks, int threads) {
        open(1);
        AtomicInteger hired = new AtomicInteger();
        room.stage.latenessNanos = () -> {
            hired.incrementAndGet();
            return ofSeconds(1).toNanos();
        };
        room.run(tx -> askFor(tx, chunks));

        assertThat(hired).hasValue(threads);
        assertThat(madeAfterOneTick()).hasSize(chunks);
    }

    @Test
    void playerAsksForTheNearestMissingChunksAndTheFartherWait() {
        open(2 * EDGE);
        Quarry.moveTo(room, ann, FAR);

        assertThat(madeAfterOneTick()).hasSize(64);
        room.settle();
        assertThat(made.stream().map(Place.of(FAR, 0)::distanceTo).toList())
                .hasSize(123)
                .isSorted();
    }

    @TestFactory
    Stream<DynamicTest> commandsWait() {
        return Stream.of(Edge.after("for a chunk", ofSeconds(5), "BUSY: that part of the world", this::digSlowly));
    }

    private void digSlowly(Duration loading) {
        open(1);
        room.stage.latenessNanos = loading::toNanos;
        Refusal refusal = Field.refusalOf(ann, new Dig(FAR, 0, 0, 7));
        if (refusal != null) {
            throw new AssertionError(refusal.kind() + ": " + refusal.getMessage());
        }
    }

    /** The room looks once a second, so one chunk is loaded in each of a second's 20 ticks. */
    @Test
    void chunkThatNobodyWantsStaysFiveSecondsAndGoesInTheSixth() {
        open(1);
        Map<Integer, Integer> ticksLoaded = new HashMap<>();
        for (int tick = 0; tick < 150; tick++) {
            int x = FAR + EDGE * tick;
            if (tick < 20) {
                room.run(tx -> tx.chunkAt(LAND, x, 0, 0));
            }
            room.tick(1);
            room.world().chunks(LAND).stream()
                    .filter(chunk -> chunk.minX() >= FAR)
                    .forEach(chunk -> ticksLoaded.merge(chunk.minX(), 1, Integer::sum));
        }

        assertThat(ticksLoaded.values())
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.rangeClosed(101, 120).boxed().toList());
    }

    /** Sends a client, who stands in chunk 0, chunks that lie along x. Each page of 512 cells has a value of its own. */
    private static final class Surveyor {
        final ScriptedServer server;
        final GridShape shape;
        final byte[] content;

        Surveyor(Consumer<GridOptions> grid) {
            Game game = Field.game().grid(LAND, grid).build();
            this.server = new ScriptedServer(game);
            this.shape = GameDefinition.of(game).schema().grids().get(0);
            this.content = Cells.generate(
                            shape,
                            shape.id(0, 0, 0),
                            (seed, chunk) -> Quarry.fill(chunk, (x, y, z) -> 2 * z + y / 16),
                            0)
                    .packed();
            server.say(GridShape.writePlace(
                            Section.CENTRE.start(Section.READY.start()).uint(0), shape.id(0, 0, 0))
                    .toBytes());
        }

        void send(IntStream places) {
            BitWriter update = new BitWriter();
            places.forEach(x -> update.raw(new ChunkSection(shape.id(x, 0, 0), ChunkSection.NEW, content).encode()));
            server.say(update.toBytes());
        }

        int[] held() {
            return server.client.confirmed().chunks(LAND).stream()
                    .mapToInt(chunk -> chunk.minX() / shape.sizeX())
                    .sorted()
                    .toArray();
        }
    }

    private static void keepsTheNearest(Surveyor surveyor) {
        for (int first = 1; first <= 4096; first += 64) {
            surveyor.send(IntStream.range(first, first + 64));
        }
        assertThat(surveyor.held()).isEqualTo(IntStream.rangeClosed(1, 4096).toArray());

        surveyor.send(IntStream.of(0));
        assertThat(surveyor.held()).isEqualTo(IntStream.range(0, 4096).toArray());
    }

    @Test
    void clientKeepsTheNearestChunks() {
        keepsTheNearest(new Surveyor(g -> g.tiles(4, 4)));
    }

    /** At the default size, with no page of cells like another, they take 128 MiB. */
    @Test
    @Tag("long")
    void chunksThatAClientKeepsFitInASmallHeap() {
        keepsTheNearest(new Surveyor(g -> {}));
    }

    @TestFactory
    Stream<DynamicTest> inOneUpdate() {
        return Stream.of(
                Edge.at(
                        "new chunks",
                        2 * 4096 + 64,
                        "chunks of 8257 is over the limit",
                        count -> new Surveyor(g -> g.tiles(4, 4)).send(IntStream.range(0, count))),
                Edge.at(
                        "sections for a chunk that the client has",
                        8,
                        "for a chunk in one update of 9 is over the limit",
                        count -> new Surveyor(g -> g.tiles(4, 4)).send(Arrays.stream(new int[1 + count]))));
    }
}
