package dev.sameworld.testkit;

import static dev.sameworld.testkit.Edge.require;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.ComponentOptions;
import dev.sameworld.Entity;
import dev.sameworld.GameBuilder;
import dev.sameworld.Owner;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Section;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** The limits of prediction, at their defaults. The room ticks a thousand times a second, so each is tried to the millisecond. */
@Tag("edges")
class StepEdgesTest {
    record Push() {}

    record Score(int points) {}

    record Stamp(long tick) {}

    record Look() {}

    record Sow(int seeds) {}

    /** The tick of each run of the handler under test. */
    private final List<Long> runs = new ArrayList<>();

    private TestRoom open(GameBuilder game) {
        runs.clear();
        return TestRoom.of(game.tickRate(1000).build());
    }

    private TestRoom withSteps() {
        return open(Field.game()
                .input(Push.class, (tx, player, push) -> runs.add(tx.tick()))
                .predicted(Push.class));
    }

    private static void step(BarePlayer player, long count) {
        BitWriter batch = Section.INPUT.start().uint(0);
        for (int i = 0; i < count; i++) {
            Section.STEP.start(batch).uint(0);
        }
        player.send(batch);
    }

    /** The first step is the present tick's, and the others are ahead. */
    @TestFactory
    Stream<DynamicTest> stepsAhead() {
        return Stream.of(
                Edge.at("in one join", 250, "one is skipped", ahead -> {
                    TestRoom room = withSteps();
                    step(new BarePlayer(room, "ann"), 1 + ahead);
                    room.tick(300);
                    require(runs.size() == 1 + ahead, "one is skipped");
                }),
                Edge.at("over two", 250, "one is skipped", ahead -> {
                    TestRoom room = withSteps();
                    BarePlayer first = new BarePlayer(room, "ann");
                    step(first, 200);
                    first.leave();
                    room.tick(10);

                    BarePlayer second = new BarePlayer(room, "ann");
                    long all = 1 + (room.world().tick() + 1 - runs.get(0)) + ahead;
                    step(second, all - 200);
                    room.tick(300);
                    require(runs.size() == all, "one is skipped");
                }));
    }

    @Test
    void roomTakesTheStepsItselfOnceTheLastIsHalfASecondOld() {
        TestRoom room = withSteps();

        step(new BarePlayer(room, "ann"), 1);
        room.tick(502);

        assertThat(runs).map(tick -> tick - runs.get(0)).containsExactly(0L, 500L, 501L);
    }

    private void requireOneATick(TestRoom room, int waiting, BiConsumer<BarePlayer, Integer> send) {
        BarePlayer ann = new BarePlayer(room, "ann");
        send.accept(ann, 1 + waiting);
        room.tick(200);

        assertThat(runs).hasSize(1 + waiting);
        require(Set.copyOf(runs).size() == runs.size(), "two run at once");
    }

    @TestFactory
    Stream<DynamicTest> spacedOut() {
        return Stream.of(
                Edge.at(
                        "steps",
                        150,
                        "two run at once",
                        waiting -> requireOneATick(withSteps(), waiting, StepEdgesTest::step)),
                Edge.at("writes", 150, "two run at once", waiting -> {
                    TestRoom room = open(Field.game()
                            .component(Score.class, ComponentOptions::writtenByOwner)
                            .onOwnerWrite((tx, player, written) -> runs.add(tx.tick())));
                    requireOneATick(room, waiting, (ann, count) -> propose(room, ann, count));
                }));
    }

    private static void propose(TestRoom room, BarePlayer owner, int count) {
        Entity board = room.spawn();
        room.run(tx -> tx.setOwner(board, Owner.of(owner.player)));
        long epoch = room.stage
                .find(TestRoom.FIRST_ROOM)
                .orElseThrow()
                .world()
                .ownership(board.id())
                .epoch();
        BitWriter batch = new BitWriter();
        for (int points = 0; points < count; points++) {
            // One group, of one entry, that sets one component. It has no event and no call.
            Section.PROPOSAL.start(batch).uint(1).uint(1).uint(board.id()).uint(0);
            batch.uint(epoch).uint(1).uint(4L * owner.componentNumber(Score.class) + 1);
            batch.blob(new BitWriter().sint(points).toBytes()).uint(0).uint(0);
        }
        owner.send(batch);
    }

    private int ticksRewound(int asked) {
        TestRoom room = open(Field.game()
                .singleton(new Stamp(0), ComponentOptions::rewindable)
                .system("stamp", tx -> tx.setSingleton(new Stamp(tx.tick())))
                .command(
                        Look.class,
                        (tx, player, look) -> runs.add(tx.tick()
                                - tx.seenBy(player).singleton(Stamp.class).tick())));
        BarePlayer ann = new BarePlayer(room, "ann");
        room.advance(ofMillis(600));

        ann.send(ann.command(Look.class).uint(room.world().tick() + 1 - asked).sint(0));
        room.tick(1);
        return Math.toIntExact(runs.get(0));
    }

    @Test
    void playerWhoIsFurtherBehindThanTheRewindIsJudgedAtIt() {
        assertThat(IntStream.of(499, 500, 501).map(this::ticksRewound)).containsExactly(499, 500, 500);
    }

    @TestFactory
    Stream<DynamicTest> ids() {
        return Stream.of(Edge.at("predicted spawns in a round trip", 64, "one changes id", seeds -> {
            TestRoom room = TestRoom.of(Field.game()
                    .component(Score.class)
                    .command(
                            Sow.class,
                            (tx, player, sow) -> Collections.nCopies(sow.seeds(), new Score(0))
                                    .forEach(tx::spawn))
                    .predicted(Sow.class)
                    .build());
            TestClient ann = room.join("ann");
            room.settle();

            var sown = ann.send(new Sow(seeds));
            ann.update();
            List<Entity> predicted = ann.world().entities(Score.class);
            ann.await(sown);
            room.settle();

            assertThat(predicted).hasSize(seeds);
            assertThat(ann.world().entities(Score.class)).hasSize(seeds);
            require(ann.world().entities(Score.class).equals(predicted), "one changes id");
        }));
    }
}
