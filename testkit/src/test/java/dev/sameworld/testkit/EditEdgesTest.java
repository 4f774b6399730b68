package dev.sameworld.testkit;

import static dev.sameworld.testkit.Edge.require;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.sameworld.Bytes;
import dev.sameworld.EditTx;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.MaxLength;
import dev.sameworld.Refusal;
import dev.sameworld.internal.game.EditCommand;
import dev.sameworld.internal.wire.BitWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/** The limits on edits, at their defaults. */
@Tag("edges")
@SuppressWarnings("FutureReturnValueIgnored")
class EditEdgesTest {
    record Peg(int turns) {}

    record Page(int number, @MaxLength(4 << 20) Bytes picture, List<Boolean> ticks) {
        static Page of(int bytes, int items) {
            return new Page(0, Bytes.copyOf(new byte[bytes]), Collections.nCopies(items, false));
        }

        Page turned() {
            return new Page(number + 1, picture, ticks);
        }
    }

    private static final int MIB = 1 << 20;
    /** What a change to a page counts as beyond its bytes and items: itself, and its three fields. */
    private static final int FOR_A_PAGE = 64 + 3 * 16;

    private static final Game GAME = Game.named("album")
            .component(Peg.class, c -> c.editable())
            .component(Page.class, c -> c.editable())
            .build();

    private static void play(Game game, BiConsumer<TestRoom, TestClient> story) {
        TestRoom room = TestRoom.of(game);
        TestClient ann = room.join("ann");
        Edge.requireNoDrop(ann, () -> story.accept(room, ann));
    }

    /** Puts a refusal's kind before its words. */
    private static void await(TestClient client, CompletableFuture<?> edit) {
        try {
            client.await(edit);
        } catch (Refusal refusal) {
            throw new AssertionError(refusal.kind() + ": " + refusal.reason(), refusal);
        }
    }

    private static List<Entity> spawn(TestRoom room, List<?> components) {
        List<Entity> spawned = components.stream().map(room::spawn).toList();
        room.settle();
        return spawned;
    }

    private static Consumer<EditTx> turn(List<Entity> pages) {
        return tx -> pages.forEach(page -> tx.update(page, Page.class, Page::turned));
    }

    private static Consumer<EditTx> spawnPegs(int count) {
        return tx -> IntStream.range(0, count).forEach(i -> tx.spawn(new Peg(0)));
    }

    /** The client counts 31 bytes besides the two pictures. */
    private static void replacePicture(int editBytes) {
        play(GAME, (room, ann) -> {
            Entity page = spawn(room, List.of(Page.of(MIB, 0))).get(0);
            Page next = Page.of(editBytes - MIB - 31, 0);
            await(ann, ann.edit(tx -> tx.set(page, next)));
            assertThat(room.world().get(page, Page.class).picture()).isEqualTo(next.picture());
        });
    }

    private static void spawnItems(int items) {
        play(
                GAME,
                (room, ann) -> await(ann, ann.edit(tx -> {
                    for (int left = items; left > 0; left -= 65_536) {
                        tx.spawn(Page.of(0, Math.min(left, 65_536)));
                    }
                })));
    }

    /** A mended spawn is undone only if the client was told what came of it. Two of them go in one batch. */
    private static void undoMends(int bytesInAll) {
        Game mending = GAME.toBuilder()
                .onEdit((tx, player, diff) -> diff.each(Peg.class, (entity, before, peg) -> {
                    if (before == null) {
                        tx.set(entity, Page.of(peg.turns(), 0));
                    }
                }))
                .build();
        play(mending, (room, ann) -> {
            ann.edit(tx -> tx.spawn(new Peg(MIB)));
            // The two results have 79 bytes besides the pictures.
            await(ann, ann.edit(tx -> tx.spawn(new Peg(bytesInAll - MIB - 79))));
            await(ann, ann.undo());
            await(ann, ann.undo());
            assertThat(room.world().entities()).isEmpty();
        });
    }

    /** With one run of removed ids, sends 64 edits that come to so many bytes, and one more, all in one batch. */
    private static void editOnceMoreAfter(int bytes) {
        play(GAME, (room, ann) -> {
            Entity peg = spawn(room, List.of(new Peg(0))).get(0);
            await(ann, ann.edit(tx -> tx.despawn(peg)));
            room.advance(ofSeconds(1));
            int forAnEdit = FOR_A_PAGE + 256 + 64 + 16 * 1000;
            List<Entity> pages =
                    spawn(room, List.of(Page.of(MIB - forAnEdit, 1000), Page.of(bytes - 63 * MIB - forAnEdit, 1000)));
            IntStream.range(0, 63).forEach(i -> ann.edit(turn(pages.subList(0, 1))));
            CompletableFuture<Void> filling = ann.edit(turn(pages.subList(1, 2)));
            CompletableFuture<Void> further = ann.edit(turn(pages));
            await(ann, filling);
            room.advance(ofSeconds(1));

            assertThatCode(() -> ann.await(ann.edit(spawnPegs(1))))
                    .as("a second later")
                    .doesNotThrowAnyException();
            await(ann, further);
        });
    }

    @TestFactory
    Stream<DynamicTest> sizes() {
        return Stream.of(
                Edge.at(
                        "an edit's bytes",
                        4 * MIB,
                        "INVALID: the edit takes 4194305 bytes",
                        EditEdgesTest::replacePicture),
                Edge.at("what a check mends", 2 * MIB, "conflicts with a change to Page", EditEdgesTest::undoMends),
                Edge.at(
                        "components in a second",
                        64 * MIB - 1,
                        "BUSY: the player edits more than 67108864 bytes",
                        EditEdgesTest::editOnceMoreAfter));
    }

    /** Half of it is pictures, and half items. */
    private static void editComponentsOf(int bytes) {
        play(GAME, (room, ann) -> {
            List<Page> pages = new ArrayList<>(Collections.nCopies(64, Page.of(0, (MIB - FOR_A_PAGE) / 16)));
            IntStream.range(0, 63).forEach(i -> pages.add(Page.of(MIB - FOR_A_PAGE, 0)));
            pages.add(Page.of(bytes - 127 * MIB - FOR_A_PAGE, 0));
            await(ann, ann.edit(turn(spawn(room, pages))));
        });
    }

    private static void dependOn(int entities) {
        play(GAME, (room, ann) -> {
            room.run(tx -> IntStream.range(1, entities).forEach(i -> tx.spawn(new Peg(0))));
            room.settle();
            await(ann, ann.edit(tx -> {
                tx.entities().forEach(tx::dependOn);
                tx.spawn(new Peg(1));
            }));
        });
    }

    /** The room tops a player's ids up to 300,032 once they are below 200,000, so these two edits leave the fewest. */
    private static void spawnUnanswered(int spawns) {
        play(GAME, (room, ann) -> {
            for (int count : List.of(100_000, 32)) {
                await(ann, ann.edit(spawnPegs(count)));
                room.run(tx -> tx.entities().forEach(tx::despawn));
                room.settle();
            }
            CompletableFuture<Void> last = null;
            for (int left = spawns; left > 0; left -= 100_000) {
                last = ann.edit(spawnPegs(Math.min(left, 100_000)));
            }
            await(ann, last);
            assertThat(room.world().entities().size()).isEqualTo(spawns);
        });
    }

    /** By hand, as undoing all that followed would bring that back too. */
    private static EditCommand revival(Entity peg) {
        return new EditCommand(Bytes.copyOf(
                new BitWriter().uint(1).uint(peg.id()).uint(5).uint(1).sint(0).toBytes()));
    }

    /** Removing every other entity makes a run of each. The runs also go through a save. */
    private static void reviveTheOldestOf(int runs) {
        TestRoom room = TestRoom.of(GAME.toBuilder().saved().build());
        TestClient ann = room.join("ann");
        Entity oldest = spawn(room, List.of(new Peg(0))).get(0);
        await(ann, ann.edit(tx -> tx.despawn(oldest)));
        for (int left = runs - 1; left > 0; left -= 20_000) {
            int count = Math.min(left, 20_000);
            List<Entity> pegs = room.compute(tx ->
                    Stream.generate(() -> tx.spawn(new Peg(0))).limit(count).toList());
            room.settle();
            room.advance(ofSeconds(1));
            for (int parity : List.of(0, 1)) {
                await(
                        ann,
                        ann.edit(tx -> pegs.stream()
                                .filter(peg -> peg.id() % 2 == parity)
                                .forEach(tx::despawn)));
            }
        }
        room.stop();
        room.start();
        room.settle();

        await(ann, ann.send(revival(oldest)));
        assertThat(room.world().entities()).containsExactly(oldest);
    }

    private static void undoAllOf(int entities) {
        play(GAME, (room, ann) -> {
            List<Entity> pegs = spawn(room, Collections.nCopies(10_000, new Peg(0)));
            for (int left = entities; left > 0; left -= 10_000) {
                List<Entity> some = pegs.subList(0, Math.min(left, 10_000));
                await(
                        ann,
                        ann.edit(tx ->
                                some.forEach(peg -> tx.update(peg, Peg.class, was -> new Peg(was.turns() + 1)))));
            }
            while (ann.canUndo()) {
                await(ann, ann.undo());
            }
            require(room.world().get(pegs.get(0), Peg.class).turns() == 0, "the oldest step goes");
        });
    }

    @TestFactory
    @Tag("long")
    Stream<DynamicTest> multitudes() {
        return Stream.of(
                Edge.at(
                        "items in an edit",
                        1_048_576,
                        "INVALID: the edit is not valid: there are more than 1048576 items",
                        EditEdgesTest::spawnItems),
                Edge.at(
                        "components in an edit",
                        128 * MIB,
                        "INVALID: the components that the edit names come to more than 134217728 bytes",
                        EditEdgesTest::editComponentsOf),
                Edge.at(
                        "entities that it depends on",
                        100_000,
                        "INVALID: an edit may name at most 100000",
                        EditEdgesTest::dependOn),
                Edge.at(
                        "spawns not yet answered",
                        200_000,
                        "BUSY: the client has no id",
                        EditEdgesTest::spawnUnanswered),
                Edge.at(
                        "runs of removed ids",
                        200_000,
                        "conflicts with a change to entity",
                        EditEdgesTest::reviveTheOldestOf),
                Edge.at("entities in a history", 500_000, "the oldest step goes", EditEdgesTest::undoAllOf));
    }
}
