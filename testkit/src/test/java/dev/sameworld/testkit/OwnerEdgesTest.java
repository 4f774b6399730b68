package dev.sameworld.testkit;

import static dev.sameworld.testkit.Edge.require;
import static dev.sameworld.testkit.Field.wireOf;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.ComponentOptions;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Owner;
import dev.sameworld.Refusal;
import dev.sameworld.internal.proposal.Proposal;
import dev.sameworld.internal.proposal.Write;
import dev.sameworld.internal.proposal.WriteCodec;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Section;
import dev.sameworld.internal.world.WorldState;
import dev.sameworld.testkit.Field.Bag;
import dev.sameworld.testkit.Field.Blob;
import dev.sameworld.testkit.Field.Name;
import dev.sameworld.testkit.Field.Position;
import dev.sameworld.testkit.Playground.Ball;
import dev.sameworld.testkit.Playground.Click;
import dev.sameworld.testkit.Playground.Counter;
import dev.sameworld.testkit.Playground.Speed;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** The limits on owners and hosts, at their defaults. */
@Tag("edges")
class OwnerEdgesTest {
    record Stone() {}

    record Wanted(Entity target) {}

    private static final Game GAME = Playground.owners()
            .component(Blob.class, ComponentOptions::writtenByOwner)
            .component(Bag.class, ComponentOptions::writtenByOwner)
            .component(Stone.class, c -> c.spawnableByHost(100))
            .build();

    private static TestClient settledIn(TestRoom room, String name) {
        TestClient client = room.join(name);
        room.settle();
        return client;
    }

    /** A group of one change. With no value before, it spawns. */
    private static List<Proposal.Entry> write(TestRoom room, long id, Object before, Object after) {
        WorldState world = room.stage.find("test").orElseThrow().world();
        Write write = new Write(
                id,
                before == null ? Proposal.Action.SPAWN : Proposal.Action.CHANGE,
                world.ownership(id).epoch(),
                null,
                Map.of(world.components().of(after.getClass()), new Write.Values(before, after)));
        return List.of(new WriteCodec(world.components(), room.stage.schema()).encode(write, new BitWriter()));
    }

    private static void spawnEach(TestRoom room, TestClient client, Object kind, int count) {
        int before = room.world().entities(kind.getClass()).size();
        IntStream.range(0, count).forEach(i -> client.write(tx -> tx.spawn(kind)));
        room.settle();
        assertThat(client.world().entities(kind.getClass()))
                .isEqualTo(room.world().entities(kind.getClass()));
        require(room.world().entities(kind.getClass()).size() == before + count, "it vanishes");
    }

    @TestFactory
    Stream<DynamicTest> spawns() {
        return Stream.of(
                Edge.<Object>between(
                        "of a kind that is not spawnable", new Ball(), new Speed(0), "it vanishes", kind -> {
                            TestRoom room = TestRoom.of(GAME);
                            TestClient ann = settledIn(room, "ann");
                            spawnEach(room, ann, new Ball(), 1);
                            long nextId =
                                    room.world().entities(Ball.class).get(0).id() + 1;
                            Forger.propose(ann, Stream.of(write(room, nextId, null, kind)));
                            room.tick(2);
                            require(room.compute(tx -> tx.connected(ann.player())), "it is dropped");
                            require(room.world().exists(new Entity(nextId)), "it vanishes");
                        }),
                Edge.at("by each guest", 3, "it vanishes", count -> {
                    TestRoom room = TestRoom.of(GAME);
                    spawnEach(room, settledIn(room, "ann"), new Ball(), 3);
                    spawnEach(room, settledIn(room, "bob"), new Ball(), count);
                }),
                Edge.at("by the host", 100, "it vanishes", count -> {
                    TestRoom room = TestRoom.of(GAME.toBuilder()
                            .hosted()
                            .command(Wanted.class, (tx, player, wanted) -> tx.spawn(new Stone()))
                            .atOwner(Wanted.class, "target")
                            .build());
                    TestClient ann = settledIn(room, "ann");
                    room.run(tx -> IntStream.range(1, count).forEach(i -> tx.spawn(new Stone())));
                    CompletableFuture<Void> spawned = ann.send(new Wanted(Entity.WORLD));
                    room.settle();
                    assertThat(ann.world().entities(Stone.class)).hasSize(100);
                    require(!spawned.isCompletedExceptionally(), "it vanishes");
                }));
    }

    private static Bag bagOf(int items) {
        return new Bag(Collections.nCopies(items, 0));
    }

    /** In one tick, changes the first value to the full one, sets that 31 times more, and then renames the avatar. */
    private static void patch32Times(Object first, Object full) {
        TestRoom room = TestRoom.of(GAME);
        TestClient ann = settledIn(room, "ann");
        long avatar = ann.avatar().id();
        room.run(tx -> {
            tx.set(ann.avatar(), first);
            tx.set(ann.avatar(), new Name("Ann"));
        });
        List<List<Proposal.Entry>> groups = new ArrayList<>(List.of(write(room, avatar, first, full)));
        groups.addAll(Collections.nCopies(31, write(room, avatar, full, full)));
        groups.add(write(room, avatar, new Name("Ann"), new Name("Anna")));
        Forger.propose(ann, groups.stream());
        room.advance(ofSeconds(1));
        Name kept = room.world().get(ann.avatar(), Name.class);

        Forger.propose(ann, Stream.of(write(room, avatar, kept, new Name("Hanna"))));
        room.tick(2);
        assertThat(room.world().get(ann.avatar(), Name.class))
                .as("a second later")
                .isEqualTo(new Name("Hanna"));
        assertThat(room.world().get(ann.avatar(), full.getClass()).equals(full)).isTrue();
        require(kept.equals(new Name("Anna")), "it snaps back");
    }

    /** The full value counts as 1 MiB, of which its one field is 16 bytes. */
    @TestFactory
    Stream<DynamicTest> bytesChangedInASecond() {
        int full = (1 << 20) - 16;
        return Stream.of(Edge.at(
                "bytes", full - 1, "it snaps back", bytes -> patch32Times(Field.noise(bytes), Field.noise(full))));
    }

    @TestFactory
    @Tag("long")
    Stream<DynamicTest> itemsChangedInASecond() {
        return Stream.of(Edge.at("items", 65_534, "it snaps back", items -> patch32Times(bagOf(items), bagOf(65_535))));
    }

    /** At 20 ticks a second: those of a second, of the wait for an update, and two more. */
    @Test
    void twentyThreeProposalsLeaveUnansweredAndLaterWritesWaitAsOne() {
        List<Double> committed = new ArrayList<>();
        TestRoom room = TestRoom.of(GAME.toBuilder()
                .onOwnerWrite((tx, player, diff) ->
                        diff.each(Position.class, (entity, before, after) -> committed.add(after.x())))
                .build());
        TestClient ann = settledIn(room, "ann");
        wireOf(ann).down.stall(ofSeconds(5).toNanos());

        for (int x = 1; x <= 30; x++) {
            Position at = new Position(x, 0);
            ann.write(tx -> tx.set(ann.avatar(), at));
            room.tick(2);
        }
        assertThat(committed).hasSize(23).endsWith(23.0);

        room.settle();
        assertThat(committed).hasSize(24).endsWith(30.0);
    }

    private static void proposeWrites(int count) {
        TestRoom room = TestRoom.of(GAME);
        TestClient ann = settledIn(room, "ann");
        Position moved = new Position(1, 0);
        Forger.propose(
                ann,
                Stream.concat(
                        Collections.nCopies(count - 1, List.<Proposal.Entry>of()).stream(),
                        Stream.of(write(room, ann.avatar().id(), new Position(0, 0), moved))));
        room.tick(5);
        if (!room.compute(tx -> tx.connected(ann.player()))) {
            ann.resume();
            room.tick(1);
            throw ann.disconnection().orElseThrow();
        }
        assertThat(room.world().get(ann.avatar(), Position.class)).isEqualTo(moved);
    }

    private static DynamicTest silentHost(int tickRate, int sendRate, int patienceTicks) {
        String what = "a host at " + tickRate + " ticks and " + sendRate + " updates a second";
        return Edge.at(what, patienceTicks - 1, "another takes over", ticks -> {
            TestRoom room = TestRoom.of(GAME.toBuilder()
                    .hosted()
                    .tickRate(tickRate)
                    .sendRate(sendRate)
                    .build());
            TestClient ann = room.join("ann");
            settledIn(room, "bob");
            ann.pause();
            wireOf(ann).up.send(Section.BEAT.start().toBytes());
            // The first tick reads the beat.
            room.tick(1 + ticks);
            require(room.world().host().equals(ann.player()), "another takes over");
        });
    }

    /** The target goes to and fro between two who are not looking, and the last of them answers. */
    private static void clickAfter(int rounds) {
        TestRoom room = TestRoom.of(Playground.hosted().build());
        TestClient ann = room.join("ann");
        List<TestClient> owners = List.of(room.join("bob"), room.join("cat"));
        Entity counter = room.spawn(new Counter(0));
        room.run(tx -> tx.setOwner(counter, Owner.of(owners.get(1).player())));
        room.settle();
        owners.forEach(TestClient::pause);

        CompletableFuture<Integer> click = ann.send(new Click(counter));
        for (int round = 1; round <= rounds; round++) {
            Owner next = Owner.of(owners.get(round % 2).player());
            room.run(tx -> tx.setOwner(counter, next));
            room.tick(3);
        }
        owners.forEach(TestClient::resume);
        try {
            assertThat(ann.await(click)).isEqualTo(1);
        } catch (Refusal refusal) {
            assertThat(refusal.kind()).isEqualTo(Refusal.Kind.BUSY);
            throw refusal;
        }
    }

    @TestFactory
    Stream<DynamicTest> proposalsAndPatience() {
        return Stream.of(
                Edge.at("writes in one proposal", 131_072, "over the limit of 131072", OwnerEdgesTest::proposeWrites),
                silentHost(4, 1, 11),
                silentHost(1, 1, 5),
                Edge.at("rounds at an owner", 8, "owner never handled Click", OwnerEdgesTest::clickAfter));
    }
}
