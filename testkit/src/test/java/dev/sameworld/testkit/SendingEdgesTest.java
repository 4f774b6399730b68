package dev.sameworld.testkit;

import static dev.sameworld.testkit.Edge.require;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Bytes;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Player;
import dev.sameworld.Refusal;
import dev.sameworld.Request;
import dev.sameworld.Tx;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Section;
import dev.sameworld.testkit.Field.Blob;
import dev.sameworld.testkit.Field.Said;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** How much a room sends to a client, and lets commands have it send, at the defaults. */
@Tag("edges")
class SendingEdgesTest {
    record Fetch(int length) implements Request<Blob> {}

    record Shout(int counted) {}

    record Ready() implements Request<Boolean> {}

    /** A large value goes in parts, and the smallest of those may pass the figure by this much. */
    private static final int PART = 256 + 11;

    private static final int MIB = 1 << 20;
    private static final String OVER_THE_SHARE = "BUSY: players are sending more events to everyone";

    private final List<Long> ticksOfCommands = new ArrayList<>();
    private final Game game = Field.game()
            .request(Ready.class, Boolean.class)
            .request(Fetch.class, Blob.class, (tx, player, fetch) -> {
                ticksOfCommands.add(tx.tick());
                return new Blob(Bytes.copyOf(new byte[fetch.length()]));
            })
            .command(Shout.class, (tx, player, shout) -> {
                ticksOfCommands.add(tx.tick());
                // An event counts 256 bytes more than its section, which has five before its text.
                tx.emit(new Said("a".repeat(shout.counted() - 256 - 5)));
            })
            .build();

    @Test
    void clientWithMoreWaitingGetsItsBytesASecondAndNoMore() {
        TestRoom room = TestRoom.of(game);
        BarePlayer ann = new BarePlayer(room, "ann");
        room.spawn(Field.noise(3 * MIB));
        room.advance(ofMillis(500));
        long bytesBefore = ann.receivedBytes;
        long updatesBefore = ann.updates;

        room.advance(ofSeconds(2));

        long withFrames = ann.receivedBytes - bytesBefore + 4 * (ann.updates - updatesBefore);
        assertThat(withFrames).isBetween(2L * MIB - PART, 2L * MIB + PART);
    }

    /** What the room sends before it waits, once it has had plenty to send over this link. */
    private long windowAfter(Duration firstDelay, Duration delay, Duration time) {
        TestRoom room = TestRoom.of(game);
        BarePlayer ann = new BarePlayer(room, "ann");
        ann.setLink(Link.delay(firstDelay));
        room.spawn(Field.noise(8 * MIB));
        room.advanceUntil(() -> ann.receivedBytes > 16_384);
        ann.setLink(Link.delay(delay));
        room.advance(time);

        ann.acknowledges = false;
        room.advance(delay.plusSeconds(2));
        ann.requireConnected();
        return ann.unacknowledgedBytes();
    }

    @Test
    void windowGrowsToItsMostOnALongSteadyLink() {
        assertThat(windowAfter(ofSeconds(1), ofSeconds(1), ofSeconds(7))).isBetween((long) MIB, (long) MIB + PART);
    }

    @Test
    void windowShrinksToItsLeastOnceTheDelayHasGrown() {
        assertThat(windowAfter(Duration.ZERO, ofMillis(150), ofMillis(1500))).isGreaterThan(65_536);
        assertThat(windowAfter(Duration.ZERO, ofMillis(151), ofMillis(1500))).isBetween(16_384L, 16_384L + PART);
    }

    private DynamicTest lastUpdate(String what, BiConsumer<Tx, Player> end) {
        // The heads of its 65 parts take 5 bytes each.
        return Edge.between(what, MIB - 400, MIB, "the rest is not sent", length -> {
            TestRoom room = TestRoom.of(game);
            TestClient ann = room.join("ann");
            room.settle();

            Entity scroll = room.compute(tx -> {
                end.accept(tx, ann.player());
                return tx.spawn(Field.noise(length));
            });
            room.advanceUntil(ann::closed);

            assertThat(ann.disconnection().orElseThrow()).hasMessage("goodbye");
            require(ann.replica().has(scroll, Blob.class), "the rest is not sent");
        });
    }

    @TestFactory
    Stream<DynamicTest> lastUpdates() {
        return Stream.of(
                lastUpdate("before a kick", (tx, player) -> tx.kick(player, "goodbye")),
                lastUpdate("before a room's end", (tx, player) -> tx.endRoom("goodbye")));
    }

    @TestFactory
    Stream<DynamicTest> answers() {
        return Stream.of(
                Edge.at("results not acknowledged", 4 * MIB, "the next command waits", bytes -> {
                    TestRoom room = TestRoom.of(game);
                    BarePlayer ann = new BarePlayer(room, "ann");
                    ticksOfCommands.clear();

                    // A result is kept with its names and its type, which take 34 bytes here.
                    ann.send(ann.command(Fetch.class).sint(bytes - 34));
                    ann.send(ann.command(Fetch.class).sint(0));
                    room.tick(3);
                    int handledBeforeTheReceipt = ticksOfCommands.size();
                    ann.send(Section.RECEIVED.start(new BitWriter()).uint(1));
                    room.tick(1);

                    assertThat(ticksOfCommands).hasSize(2);
                    require(handledBeforeTheReceipt == 2, "the next command waits");
                }),
                Edge.at("a rule's calls with no result", 128, "BUSY: the player has too many calls", count -> {
                    TestRoom room = TestRoom.of(game);
                    TestClient ann = room.join("ann");
                    ann.onCommand(Ready.class, ready -> true);
                    List<Throwable> failures = new ArrayList<>();

                    for (int i = 0; i < count; i++) {
                        room.run(tx -> tx.call(
                                ann.player(),
                                new Ready(),
                                ofSeconds(9),
                                (later, outcome) -> outcome.failure().ifPresent(failures::add)));
                    }
                    room.settle();

                    failures.forEach(SendingEdgesTest::failWithKind);
                }));
    }

    private static void failWithKind(Throwable refusal) {
        throw new AssertionError(((Refusal) refusal).kind() + ": " + refusal.getMessage());
    }

    /** Ann shouts, and so many ticks later the last of the players does. Only that may be refused. */
    private void shoutAfter(int players, int first, int ticks, int second) {
        TestRoom room = TestRoom.of(game);
        TestClient ann = room.join("ann");
        TestClient last = players == 1 ? ann : room.join("bob");
        room.settle();
        ticksOfCommands.clear();

        CompletableFuture<Void> earlier = ann.send(new Shout(first));
        room.tick(ticks);
        CompletableFuture<Void> later = last.send(new Shout(second));
        room.advanceUntil(() -> earlier.isDone() && later.isDone());

        assertThat(earlier).isCompleted();
        assertThat(ticksOfCommands.get(1) - ticksOfCommands.get(0)).isEqualTo(ticks);
        try {
            last.await(later);
        } catch (Refusal refusal) {
            failWithKind(refusal);
        }
    }

    @TestFactory
    Stream<DynamicTest> eventsForEveryone() {
        return Stream.of(
                Edge.at("a burst", 524_288, OVER_THE_SHARE, burst -> shoutAfter(1, burst, 0, 20_000)),
                Edge.at("a second's", 524_288, OVER_THE_SHARE, more -> shoutAfter(1, 524_288 + more, 20, 600_000)),
                Edge.at("a share of one in two", 262_144, OVER_THE_SHARE, share -> shoutAfter(2, 600_000, 0, share)));
    }
}
