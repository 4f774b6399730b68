package dev.sameworld.testkit;

import static dev.sameworld.testkit.Edge.require;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.ComponentOptions;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Limits;
import dev.sameworld.Request;
import dev.sameworld.internal.message.NodeList;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Section;
import dev.sameworld.testkit.Field.Rename;
import dev.sameworld.testkit.Field.Said;
import dev.sameworld.testkit.Railway.Train;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** The limits that the Java client keeps to, and those that it holds a server to. */
@Tag("edges")
@SuppressWarnings("FutureReturnValueIgnored")
class ClientEdgesTest {
    record Plan(List<List<Boolean>> rows) {
        /** With itself, its field and its eight rows, it has so many values. */
        static Plan of(int values) {
            return new Plan(IntStream.range(0, 8)
                    .mapToObj(row -> Collections.nCopies((values - 10 + row) / 8, false))
                    .toList());
        }
    }

    record Draw() implements Request<Plan> {}

    record Steer(String text) {}

    record Pebble() {}

    private static final String TOO_MANY = "524289 items, records and fields, over the server's limit of 524288";
    private static final byte[] READY = Section.READY.start().toBytes();
    private static final Game GAME = Playground.owners()
            .component(Plan.class, ComponentOptions::writtenByOwner)
            .component(Pebble.class, c -> c.spawnable(2000).spawnableByHost(2000))
            .command(Plan.class, (tx, player, plan) -> {})
            .emittedByOwners(Plan.class)
            .request(Draw.class, Plan.class)
            .input(Steer.class, (tx, player, steer) -> {})
            .predicted(Steer.class)
            .build();

    private static void play(Game game, BiConsumer<TestRoom, TestClient> story) {
        TestRoom room = TestRoom.of(game);
        TestClient ann = room.join("ann");
        room.settle();
        Edge.requireNoDrop(ann, () -> story.accept(room, ann));
    }

    private static DynamicTest sending(String what, int most, String pastIt, ObjIntConsumer<TestClient> send) {
        return Edge.at(what, most, pastIt, figure -> play(GAME, (room, ann) -> send.accept(ann, figure)));
    }

    @TestFactory
    Stream<DynamicTest> valuesAtOnce() {
        return Stream.of(
                sending("in a command", 524_288, TOO_MANY, (ann, values) -> ann.await(ann.send(Plan.of(values)))),
                // The write, its entity and its change are one each.
                Edge.at(
                        "in a write",
                        524_288 - 3,
                        TOO_MANY,
                        values -> play(GAME, (room, ann) -> {
                            ann.write(tx -> tx.set(ann.avatar(), Plan.of(values)));
                            room.settle();
                            require(room.world().has(ann.avatar(), Plan.class), "it snaps back");
                        })),
                Edge.at(
                        "in a result",
                        524_288,
                        "the client failed to handle Draw",
                        values -> play(GAME, (room, ann) -> {
                            CompletableFuture<Plan> drawn = new CompletableFuture<>();
                            ann.onCommand(Draw.class, draw -> Plan.of(values));
                            room.run(tx -> tx.call(
                                    ann.player(),
                                    new Draw(),
                                    ofSeconds(9),
                                    (later, outcome) -> outcome.failure()
                                            .ifPresentOrElse(
                                                    drawn::completeExceptionally,
                                                    () -> drawn.complete(outcome.value()))));
                            ann.await(drawn);
                        })));
    }

    @Test
    void writesWithTooManyValuesBetweenThemLeaveApart() {
        play(GAME, (room, ann) -> {
            List<Plan> heard = Field.record(room.join("bob"), Plan.class);
            ann.write(tx -> tx.emitAt(ann.avatar(), Plan.of(300_000)));
            ann.write(tx -> tx.emitAt(ann.avatar(), Plan.of(300_000)));
            room.advance(ofSeconds(3));

            assertThat(heard.size()).isEqualTo(2);
        });
    }

    private static void spawnPebbles(TestClient client, int count) {
        client.write(tx -> IntStream.range(0, count).forEach(i -> tx.spawn(new Pebble())));
    }

    @TestFactory
    Stream<DynamicTest> sending() {
        return Stream.of(
                // Its section has four bytes before the text.
                sending(
                        "a predicted input",
                        256,
                        "may take 256",
                        (ann, bytes) -> ann.input(new Steer("a".repeat(bytes - 4)))),
                sending("spawns in a round trip", 64, "no id", ClientEdgesTest::spawnPebbles),
                Edge.at(
                        "the host's",
                        1024,
                        "no id",
                        count -> play(GAME.toBuilder().hosted().build(), (room, ann) -> spawnPebbles(ann, count))),
                sending(
                        "commands that wait",
                        4096,
                        "4096 commands are waiting",
                        (ann, count) -> IntStream.range(0, count)
                                .forEach(i -> ann.send(new Rename("Ann")).getNow(null))),
                sending(
                        "writes not yet confirmed",
                        65_536,
                        "writes",
                        (ann, count) -> IntStream.range(0, count)
                                .forEach(i -> ann.write(tx -> tx.emitAt(ann.avatar(), new Said(""))))));
    }

    private static void editAndUndo(List<Integer> sizes) {
        play(Railway.GAME, (room, ann) -> {
            List<Entity> trains = room.compute(tx -> Stream.generate(() -> tx.spawn(new Train(0)))
                    .limit(Collections.max(sizes))
                    .toList());
            room.settle();
            for (int size : sizes) {
                ann.await(ann.edit(tx -> trains.subList(0, size)
                        .forEach(train -> tx.update(train, Train.class, was -> new Train(was.cars() + 1)))));
            }
            for (int left = sizes.size(); left > 0; left--) {
                require(ann.canUndo(), "the oldest step goes");
                ann.await(ann.undo());
            }
        });
    }

    @TestFactory
    Stream<DynamicTest> history() {
        return Stream.of(
                Edge.at("steps", 1000, "the oldest step goes", count -> editAndUndo(Collections.nCopies(count, 1))));
    }

    @TestFactory
    @Tag("long")
    Stream<DynamicTest> largeEdits() {
        return Stream.of(Edge.at("entities in one", 100_000, "maxEditEntities", count -> editAndUndo(List.of(count))));
    }

    @TestFactory
    Stream<DynamicTest> waiting() {
        return Stream.of(
                Edge.after(
                        "a join without progress",
                        ofSeconds(10),
                        "10000 ms",
                        time -> TestRoom.builder(GAME)
                                .limits(Limits.DEFAULT
                                        .withHandshakeTimeout(ofMinutes(1))
                                        .withIdleTimeout(ofMinutes(1)))
                                .open()
                                .join("ann", Link.delay(time.dividedBy(2)))),
                Edge.after(
                        "a command",
                        ofSeconds(10),
                        "no result in time",
                        time -> play(GAME, (room, ann) -> {
                            ann.stall(time);
                            ann.await(ann.send(new Rename("Ann")));
                        })),
                Edge.after("reconnecting", ofMinutes(2), "it closes", time -> {
                    TestRoom room = TestRoom.of(GAME);
                    TestClient ann = room.join("ann");
                    ann.cut();
                    room.advance(time);
                    require(!ann.closed(), "it closes");
                }));
    }

    /** A client whose server says just these things after WELCOME. Throws why it ends, if it does. */
    private static void hear(byte[]... messages) {
        Stream.of(messages).forEach(new ScriptedServer(Field.game().build())::say);
    }

    private static byte[] repeat(int count, ObjIntConsumer<BitWriter> section) {
        BitWriter out = new BitWriter();
        IntStream.rangeClosed(1, count).forEach(i -> section.accept(out, i));
        return out.toBytes();
    }

    private static byte[] nodes(int count, int length) {
        return new NodeList(Collections.nCopies(count, "ws://a/" + "b".repeat(length - 8) + "/")).encode();
    }

    @TestFactory
    Stream<DynamicTest> hearing() {
        return Stream.of(
                Edge.at(
                        "events during a join",
                        16_384,
                        "16384 events",
                        count -> hear(repeat(
                                count,
                                (out, i) -> Section.EVENT.start(out).uint(0).text("")))),
                Edge.at(
                        "unanswered commands",
                        65_536,
                        "65536 of the server's",
                        count -> hear(
                                READY,
                                repeat(
                                        count,
                                        (out, i) -> Section.COMMAND
                                                .start(out)
                                                .uint(i)
                                                .uint(0)
                                                .text("")))),
                Edge.at(
                        "sections for an entity",
                        8,
                        "limit of 8",
                        count -> hear(repeat(
                                1 + count,
                                (out, i) -> Section.ENTITY.start(out).uint(2).uint(0)))),
                Edge.at("nodes", 16, "limit of 16", count -> hear(nodes(count, 9))),
                Edge.at("an address", 1024, "limit of 1024", length -> hear(nodes(1, length))));
    }
}
