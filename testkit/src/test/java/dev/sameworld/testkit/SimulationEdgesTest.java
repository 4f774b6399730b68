package dev.sameworld.testkit;

import static dev.sameworld.testkit.Edge.require;
import static dev.sameworld.testkit.Field.wireOf;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Bytes;
import dev.sameworld.Drift;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Limits;
import dev.sameworld.Simulation;
import dev.sameworld.SimulationOptions;
import dev.sameworld.client.Simulator;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.replica.Wish;
import dev.sameworld.internal.simulation.Reports;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Close;
import dev.sameworld.internal.wire.Peer;
import dev.sameworld.internal.wire.Section;
import dev.sameworld.testkit.Field.Blob;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The limits on a simulation's stream, its repairs and its diagnosis, at their defaults. */
@Tag("edges")
class SimulationEdgesTest {
    record Grain(int weight) {}

    private static final int MIB = 1 << 20;
    private static final Blob EMPTY = new Blob(Bytes.EMPTY);
    private static final Game SAND = Game.named("sand")
            .component(Grain.class)
            .component(Blob.class, c -> c.checkedEvery(ofMillis(50)))
            .simulated("rest", sim -> {}, s -> s.writes(Grain.class, Blob.class))
            .build();

    private static List<Entity> spawnGrains(TestRoom room, int count) {
        return room.compute(
                tx -> Stream.generate(() -> tx.spawn(new Grain(0))).limit(count).toList());
    }

    private static void awaitRepair(TestRoom room, TestClient client) {
        room.advanceUntil(() -> client.simulator().state() == Simulator.State.REPAIRING);
        room.advanceUntil(() -> client.simulator().state() != Simulator.State.REPAIRING);
        room.settle();
    }

    private static void spoil(TestRoom room, TestClient client, List<Entity> grains) {
        grains.forEach(grain -> client.simulator().corrupt(grain, new Grain(-1)));
        awaitRepair(room, client);
    }

    /** A resync puts the values right too. */
    private static void requireRepairWithNoResync(TestRoom room, TestClient client, List<Entity> grains) {
        Edge.requireNoDrop(client, () -> {
            spoil(room, client, grains);
            assertThat(grains)
                    .allMatch(grain -> client.replica().get(grain, Grain.class).weight() == 0);
        });
    }

    private static List<Reports.Report> reportsIn(TestRoom room) {
        return room.stage.find("test").orElseThrow().driftReports();
    }

    /** The ticks wait behind a snapshot that takes this long to cut. */
    private static void joinAfter(Duration wait) {
        TestRoom room = TestRoom.of(SAND);
        room.stage.latenessNanos = wait::toNanos;
        Wish patient = new Wish(
                GameDefinition.of(SAND),
                () -> "",
                given -> {},
                false,
                null,
                null,
                ofHours(1),
                ofHours(1),
                true,
                fraction -> {},
                null);
        TestClient ann = room.stage.connect("test", Link.PERFECT, patient);
        assertThat(ann.replica().step()).isGreaterThan(17_900);
    }

    /** After a first change: one whose note has 15 bytes besides its blob, and the next tick's note of 8. */
    private static void queue(int bytes) {
        TestRoom room = TestRoom.of(SAND);
        TestClient ann = room.join("ann");
        room.settle();
        Edge.requireNoDrop(ann, () -> {
            room.spawn(EMPTY);
            room.spawn(Field.noise(bytes - 15 - 8));
            room.settle();
            assertThat(ann.replica().entities(Blob.class)).hasSize(2);
        });
    }

    @TestFactory
    Stream<DynamicTest> backlog() {
        return Stream.of(
                Edge.after("its time", ofMinutes(15), "too far behind", SimulationEdgesTest::joinAfter),
                Edge.at("its bytes", 8 * MIB, "too far behind", SimulationEdgesTest::queue));
    }

    /** The change has 2 bytes of its own, and each blob 6 more. The last of them makes the room's buffer double. */
    private static void change(int bytes) {
        TestRoom room = TestRoom.of(SAND);
        TestClient ann = room.join("ann");
        room.settle();
        Random random = new Random(1);
        Edge.requireNoDrop(ann, () -> {
            room.run(tx -> {
                for (int left = bytes - 2; left > 0; left -= 1_040_000) {
                    byte[] noise = new byte[Math.min(left, 1_040_000) - 6];
                    random.nextBytes(noise);
                    tx.spawn(new Blob(Bytes.copyOf(noise)));
                }
            });
            room.settle();
            assertThat(ann.replica().entities(Blob.class)).hasSize(33);
        });
    }

    /** The last of a repair's four answers is cut this long after the first. */
    private static void repairIn(Duration time) {
        TestRoom room = TestRoom.of(SAND);
        List<Entity> grains = spawnGrains(room, 1);
        TestClient ann = room.join("ann");
        List<Long> askedNanos = new ArrayList<>();
        room.stage.latenessNanos = () -> {
            askedNanos.add(room.stage.time.now());
            return askedNanos.size() == 4 ? askedNanos.get(0) + time.toNanos() - askedNanos.get(3) : 0;
        };
        requireRepairWithNoResync(room, ann, grains);
    }

    private static void repair(Limits limits, int values) {
        TestRoom room = TestRoom.builder(SAND).limits(limits).open();
        List<Entity> grains = spawnGrains(room, values);
        requireRepairWithNoResync(room, room.join("ann"), grains);
    }

    /** As a changed client would. Throws why the room closes the connection, if it does. */
    private static void askAbout(int runs) {
        TestRoom room = TestRoom.of(SAND);
        TestClient ann = room.join("ann");
        List<byte[]> received = new ArrayList<>();
        wireOf(ann).down.leadTo(Peer.of(received::add, () -> {}));
        BitWriter question = new BitWriter().uint(0);
        IntStream.range(0, runs).forEach(run -> question.uint(1));

        Forger.doubt(ann, Forger.MISMATCH, new BitWriter());
        room.tick(10);
        Forger.doubt(ann, Forger.ASK, question.uint(0));
        room.tick(10);

        BitReader last = new BitReader(received.get(received.size() - 1));
        if (Section.read(last) == Section.CLOSE) {
            throw Close.read(last);
        }
    }

    @TestFactory
    Stream<DynamicTest> repairs() {
        return Stream.of(
                Edge.after("its time", ofMinutes(5), "a repair took too long", SimulationEdgesTest::repairIn),
                Edge.at("what the room is asked", 250_000, "over the limit of 250000", SimulationEdgesTest::askAbout),
                // No question of 250,000 values reaches the default. This one has a byte for each, and 6 more.
                Edge.at(
                        "its question",
                        2000,
                        "most of the world has drifted",
                        bytes -> repair(Limits.DEFAULT.withMaxCommandBytes(2000), bytes - 6)));
    }

    /** The repair's own notes add less than 100 bytes to the blob, and the room sees a tick later that it has left. */
    @ParameterizedTest
    @CsvSource({"100, 20", "65400, 20", "68900, 21", "655200, 199", "655360, 200"})
    void nextRepairWaitsASecondForEach64KiB(int bytes, int ticks) {
        TestRoom room = TestRoom.of(SAND);
        Entity blob = room.spawn(Field.noise(bytes));
        TestClient ann = room.join("ann");
        List<Drift> drifts = Yard.driftOf(ann);

        ann.simulator().corrupt(blob, EMPTY);
        room.advanceUntil(() -> drifts.size() == 1);
        long repairedAt = room.world().step();
        room.advanceUntil(() -> ann.simulator().state() == Simulator.State.IN_STEP);
        ann.simulator().corrupt(blob, EMPTY);
        room.advanceUntil(() -> drifts.size() == 2);

        assertThat(drifts.get(1).step() - repairedAt).isEqualTo(1 + ticks);
    }

    private static BitWriter report() {
        return new BitWriter()
                .uint(0)
                .uint(2)
                .text("Grain")
                .text("weight")
                .text("1")
                .text("0")
                .flag(false);
    }

    @TestFactory
    Stream<DynamicTest> reports() {
        return Stream.of(
                Edge.at("that a client makes", 16, "dropped", count -> {
                    TestRoom room = TestRoom.of(SAND);
                    List<Entity> grains = spawnGrains(room, count);
                    spoil(room, room.join("ann"), grains);
                    require(reportsIn(room).size() == count, "dropped");
                }),
                Edge.at("that a room takes after a repair", 17, "dropped", count -> {
                    TestRoom room = TestRoom.of(SAND);
                    List<Entity> grains = spawnGrains(room, 1);
                    TestClient ann = room.join("ann");
                    spoil(room, ann, grains);
                    IntStream.range(1, count).forEach(i -> Forger.doubt(ann, Forger.REPORT, report()));
                    room.tick(2);
                    require(reportsIn(room).size() == count, "dropped");
                }),
                Edge.at("that it keeps", 64, "dropped", count -> {
                    TestRoom room = TestRoom.of(SAND);
                    List<Entity> grains = spawnGrains(room, 16);
                    for (int left = count; left > 0; left -= 16) {
                        spoil(room, room.join("guest " + left), grains.subList(0, Math.min(left, 16)));
                    }
                    require(reportsIn(room).size() == count, "dropped");
                }));
    }

    private static Game diagnosed(Consumer<Simulation> system) {
        return Game.named("sand")
                .component(Grain.class)
                .component(Blob.class)
                .simulation(SimulationOptions::diagnosed)
                .simulated("sift", system, s -> s.writes(Grain.class, Blob.class))
                .build();
    }

    /** The client's system is given another weight than the room's. It plays, and so asks, only after all the steps. */
    private static void askAfter(int steps, int speed, int grains, IntFunction<Consumer<Simulation>> systemFor) {
        TestRoom room = TestRoom.of(diagnosed(systemFor.apply(1)).toBuilder()
                .onOpen(tx -> tx.setSpeed(0))
                .build());
        spawnGrains(room, grains);
        TestClient ann = room.join("ann", Link.PERFECT, diagnosed(systemFor.apply(2)));
        List<Drift> drifts = Yard.driftOf(ann);
        room.settle();

        Edge.requireNoDrop(ann, () -> {
            ann.pause();
            while (room.world().step() < steps) {
                room.run(tx -> tx.setSpeed((int) Math.min(speed, steps - tx.step())));
                room.tick(1);
            }
            room.run(tx -> tx.setSpeed(0));
            ann.resume();
            awaitRepair(room, ann);
        });
        assertThat(drifts).isNotEmpty();
        require(drifts.get(0).cause().isPresent(), "the report has no cause");
    }

    private static void askAfterRuns(int runs) {
        askAfter(
                runs,
                100,
                1,
                weight -> sim -> sim.each(Grain.class, (grain, was) -> sim.set(grain, new Grain(weight))));
    }

    private static void askAfterWrites(int writes) {
        askAfter(
                (writes + 4999) / 5000,
                1,
                5000,
                weight -> sim -> sim.entities(Grain.class).stream()
                        .limit(writes - 5000 * (sim.step() - 1))
                        .forEach(grain -> sim.update(grain, Grain.class, was -> new Grain(was.weight() + weight))));
    }

    /** Each answer has a blob that does not compress. */
    private static DynamicTest questions(int tickRate, int ticksApart) {
        return Edge.between("at " + tickRate + " ticks a second", ticksApart, ticksApart - 1, "ignored", ticks -> {
            TestRoom room = TestRoom.of(diagnosed(sim -> sim.each(
                            Blob.class, (blob, was) -> sim.set(blob, was.equals(EMPTY) ? Field.noise(5000) : EMPTY)))
                    .toBuilder()
                    .tickRate(tickRate)
                    .sendRate(tickRate)
                    .build());
            room.spawn(EMPTY);
            TestClient ann = room.join("ann");
            room.settle();
            long before = ann.bytesReceived();

            for (int wait : List.of(ticks, tickRate)) {
                Forger.doubt(
                        ann,
                        Forger.WRITES,
                        new BitWriter().uint(room.world().step()).uint(0).flag(true));
                room.tick(wait);
            }
            long answers = (ann.bytesReceived() - before) / 5000;
            assertThat(answers).isPositive();
            require(answers == 2, "ignored");
        });
    }

    @TestFactory
    Stream<DynamicTest> questionsForDiagnosis() {
        return Stream.of(questions(20, 10), questions(5, 3));
    }

    @TestFactory
    @Tag("long")
    Stream<DynamicTest> multitudes() {
        return Stream.of(
                Edge.at(
                        "bytes in one transaction",
                        32 * MIB,
                        "most of the world has changed",
                        SimulationEdgesTest::change),
                Edge.at(
                        "values in a repair",
                        250_000,
                        "most of the world has drifted",
                        values -> repair(Limits.DEFAULT, values)),
                Edge.at(
                        "runs kept for diagnosis",
                        50_000,
                        "the report has no cause",
                        SimulationEdgesTest::askAfterRuns),
                Edge.at("their writes", 500_000, "the report has no cause", SimulationEdgesTest::askAfterWrites));
    }
}
