package dev.sameworld.testkit;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Bytes;
import dev.sameworld.ComponentOptions;
import dev.sameworld.Game;
import dev.sameworld.GameBuilder;
import dev.sameworld.Limits;
import dev.sameworld.Request;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Section;
import dev.sameworld.testkit.Field.Bag;
import dev.sameworld.testkit.Field.Blob;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** The bytes and the values of one section that a client sends, at the defaults: what ours let go, and what a room takes. */
@Tag("edges")
class SectionEdgesTest {
    record Fetch() implements Request<Blob> {}

    private static final int MOST_BYTES = 2 << 20;
    private static final String TOO_LARGE = "too-large: a section's size of 2097153 is over the limit of 2097152";

    private final List<Object> handled = new ArrayList<>();

    private GameBuilder game() {
        return Playground.owners()
                .component(Blob.class, ComponentOptions::writtenByOwner)
                .emittedByOwners(Blob.class)
                .request(Fetch.class, Blob.class)
                .command(Blob.class, (tx, player, blob) -> handled.add(blob))
                .command(Dolls.class, (tx, player, dolls) -> handled.add(tx.tick()));
    }

    private static Blob zeros(int length) {
        return new Blob(Bytes.copyOf(new byte[length]));
    }

    private static void play(Game game, BiConsumer<TestRoom, TestClient> story) {
        TestRoom room = TestRoom.of(game);
        TestClient ann = room.join("ann");
        room.settle();
        Edge.requireNoDrop(ann, () -> story.accept(room, ann));
    }

    /** Each leaves out what comes before the content, and what the client keeps free for a number that it does not know yet. */
    @TestFactory
    Stream<DynamicTest> bytesThatOurClientSends() {
        Game game = game().build();
        return Stream.of(
                Edge.at(
                        "a command",
                        MOST_BYTES - 13,
                        "takes 2097153 bytes, over the server's limit of 2097152",
                        length -> play(game, (room, ann) -> ann.await(ann.send(zeros(length))))),
                Edge.at(
                        "a write",
                        MOST_BYTES - 20,
                        "the write takes",
                        length -> play(game, (room, ann) -> {
                            ann.write(tx -> tx.set(ann.avatar(), zeros(length)));
                            room.advanceUntil(() -> room.world().has(ann.avatar(), Blob.class));
                        })),
                Edge.at(
                        "a result",
                        MOST_BYTES - 7,
                        "the client failed to handle Fetch",
                        length -> play(game, (room, ann) -> {
                            CompletableFuture<Blob> fetched = new CompletableFuture<>();
                            ann.onCommand(Fetch.class, fetch -> zeros(length));
                            room.run(tx -> tx.call(
                                    ann.player(),
                                    new Fetch(),
                                    ofSeconds(9),
                                    (later, outcome) -> outcome.failure()
                                            .ifPresentOrElse(
                                                    fetched::completeExceptionally,
                                                    () -> fetched.complete(outcome.value()))));
                            ann.await(fetched);
                        })));
    }

    /** In a game with edits the parts may join to more, so that each kind of section is measured by itself. */
    private DynamicTest taking(String what, BiFunction<TestRoom, BarePlayer, BitWriter> head, int tailBytes) {
        return Edge.at(what, MOST_BYTES, TOO_LARGE, bytes -> {
            TestRoom room = TestRoom.of(
                    game().component(Bag.class, ComponentOptions::editable).build());
            BarePlayer ann = new BarePlayer(room, "ann");
            BitWriter section = head.apply(room, ann);
            section.blob(new byte[bytes - section.byteLength() - 3 - tailBytes]).raw(new byte[tailBytes]);
            assertThat(section.byteLength()).isEqualTo(bytes);

            ann.send(section);
            room.tick(5);
            ann.requireConnected();
        });
    }

    @TestFactory
    Stream<DynamicTest> bytesThatARoomTakes() {
        return Stream.of(
                taking("a command", (room, ann) -> ann.command(Blob.class), 0),
                taking(
                        "a result",
                        (room, ann) -> {
                            room.run(tx -> tx.call(ann.player, new Fetch(), ofSeconds(9), (later, outcome) -> {}));
                            return Section.RESULT
                                    .start()
                                    .uint(1)
                                    .uint(ann.commandNumber(Fetch.class))
                                    .octet(0);
                        },
                        0),
                // One group, with no entry and one event. Its recipient, its entity and the call follow.
                taking(
                        "a write",
                        (room, ann) ->
                                Section.PROPOSAL.start().uint(1).uint(0).uint(1).uint(ann.eventNumber(Blob.class)),
                        3));
    }

    private void sendDolls(Limits limits, int values) {
        TestRoom room = TestRoom.builder(game().build()).limits(limits).open();
        BarePlayer ann = new BarePlayer(room, "ann");
        handled.clear();

        ann.send(Dolls.of(values).write(ann.command(Dolls.class)));
        room.tick(2);

        ann.requireConnected();
        assertThat(handled).hasSize(1);
    }

    @TestFactory
    Stream<DynamicTest> values() {
        return Stream.of(
                Edge.at(
                        "in a command that fits in a message",
                        524_288,
                        "too-large: there are more than 524288 items",
                        values -> sendDolls(Limits.DEFAULT, values)),
                Edge.at(
                        "a quarter of a higher maxCommandBytes",
                        600_000,
                        "too-large: there are more than 600000 items",
                        values -> sendDolls(Limits.DEFAULT.withMaxCommandBytes(2_400_000), values)),
                Edge.at(
                        "in an input",
                        524_288,
                        "Dolls has 524289 items, records and fields, and an input may have 524288",
                        values -> play(
                                Field.game()
                                        .input(Dolls.class, (tx, player, dolls) -> handled.add(tx.tick()))
                                        .build(),
                                (room, ann) -> {
                                    handled.clear();
                                    ann.input(Dolls.of(values));
                                    room.advanceUntil(() -> !handled.isEmpty() || !ann.connected());
                                })));
    }

    @Test
    void commandsWithTooManyValuesBetweenThemShareAMessage() {
        play(game().build(), (room, ann) -> {
            List<CompletableFuture<Void>> sent = List.of(ann.send(Dolls.of(270_000)), ann.send(Dolls.of(270_000)));
            sent.forEach(ann::await);
        });

        assertThat(handled).hasSize(2);
    }

    /** The timeout is so short that each step renews the input, and after a slow frame they leave together. */
    @Test
    void stepsWithTooManyValuesBetweenThemShareAMessage() {
        Game game = Field.game()
                .tickRate(1000)
                .inputTimeout(ofMillis(4))
                .input(Dolls.class, (tx, player, dolls) -> {
                    if (!tx.predicting() && !dolls.dolls().isEmpty()) {
                        handled.add(tx.tick());
                    }
                })
                .predicted(Dolls.class)
                .build();
        Dolls input = Dolls.of(3 + 250 * 37);

        play(game, (room, ann) -> {
            ann.pause();
            ann.input(input);
            room.advance(ofMillis(60));
            ann.input(input);
            ann.update();
            room.advance(ofMillis(100));
            ann.update();
        });

        assertThat(handled).hasSizeGreaterThanOrEqualTo(61);
    }
}
