package dev.sameworld.testkit;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.sun.management.ThreadMXBean;
import dev.sameworld.Angle;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Range;
import dev.sameworld.Shape;
import dev.sameworld.Step;
import dev.sameworld.Tx;
import dev.sameworld.World;
import dev.sameworld.client.Readout;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ReadoutTest {
    record Look(@Angle(steps = 64) float yaw, String mood) {}

    record Pose(@Step(0.01) @Range(min = -50, max = 50) float x, double y, int frame, Look look) {}

    record Size(double metres) {}

    /** Simulated. */
    record Wheel(@Angle(steps = 256) double angle) {}

    record Toy() {}

    record Push(int seed) {}

    private static final Game GAME = Game.named("readouts")
            .shape(Shape.builder(Size.class, "Size")
                    .field("metres", Shape.DOUBLE, Size::metres)
                    .build(fields -> new Size(fields.get("metres"))))
            .component(Pose.class, c -> c.smoothed().writtenByOwner())
            .component(Size.class, c -> c.smoothed().sendRate(5))
            .component(Wheel.class, c -> c.smoothed())
            .component(Toy.class, c -> c.spawnable(1000))
            .onFirstJoin((tx, player) -> tx.spawnAvatar(player, pose(new Random(0)), new Size(1)))
            .input(Push.class, (tx, player, push) -> tx.set(tx.avatar(player), pose(new Random(push.seed()))))
            .predicted(Push.class)
            .simulated(
                    "turn",
                    sim -> sim.each(Wheel.class, (entity, wheel) -> sim.set(entity, new Wheel(wheel.angle() + 0.4))),
                    system -> system.writes(Wheel.class))
            .build();

    private static Pose pose(Random random) {
        return new Pose(
                random.nextFloat(-50, 50),
                random.nextInt(3) / 3.0,
                random.nextInt(9),
                new Look(random.nextFloat(-7, 7), ""));
    }

    @Property(tries = 8, seed = "1")
    void givesWhatTheWorldDraws(@ForAll long seed) {
        Random random = new Random(seed);
        TestRoom room = TestRoom.of(GAME);
        TestClient ann =
                room.join("ann", Link.delay(ofMillis(random.nextInt(120))).withJitter(ofMillis(40)));
        room.advance(ofMillis(500));
        Entity toy = ann.spawn(new Toy(), pose(random));
        Readout poses = ann.readout(Pose.class, "look.yaw", "x", "frame", "y");
        Readout sized = ann.readout(Size.class, "metres").and(Pose.class, "x");
        Readout wheels = ann.readout(Wheel.class, "angle").and(Size.class);
        List<Entity> extras = new ArrayList<>();
        World world = ann.world();
        int framesBetweenSamples = 0;

        for (int frame = 0; frame < 150; frame++) {
            room.run(tx -> disturb(tx, extras, random));
            ann.input(new Push(random.nextInt()));
            if (random.nextInt(3) == 0) {
                ann.write(tx -> tx.set(toy, pose(random)));
            }
            room.advance(ofMillis(random.nextInt(40)));

            List<List<Number>> expected = new ArrayList<>();
            world.each(Pose.class, (e, at) -> expected.add(row(e, at.look().yaw(), at.x(), at.frame(), at.y())));
            assertRows(poses, 4, expected);
            world.each(Size.class, Pose.class, (e, size, at) -> expected.add(row(e, size.metres(), at.x())));
            assertRows(sized, 2, expected);
            world.each(Wheel.class, Size.class, (e, wheel, size) -> expected.add(row(e, wheel.angle())));
            assertRows(wheels, 1, expected);
            framesBetweenSamples += isSmoothed(world, ann.avatar()) ? 1 : 0;
        }
        assertThat(framesBetweenSamples).isGreaterThan(100);
    }

    private static boolean isSmoothed(World world, Entity entity) {
        return !world.get(entity, Pose.class).equals(world.snapshot().get(entity, Pose.class));
    }

    private static void disturb(Tx tx, List<Entity> extras, Random random) {
        if (extras.isEmpty() || random.nextInt(8) == 0) {
            extras.add(tx.spawn(pose(random), new Wheel(0)));
        }
        Entity entity = extras.get(random.nextInt(extras.size()));
        switch (random.nextInt(16)) {
            case 0 -> {
                tx.despawn(entity);
                extras.remove(entity);
            }
            case 1 -> tx.teleport(entity, pose(random));
            case 2 -> tx.remove(entity, Size.class);
            case 3, 4, 5, 6, 7 -> tx.set(entity, new Size(random.nextDouble()));
            default -> tx.set(entity, pose(random));
        }
    }

    private static List<Number> row(Entity entity, double... numbers) {
        List<Number> row = new ArrayList<>(List.of(entity.id()));
        for (double number : numbers) {
            row.add((float) number);
        }
        return row;
    }

    /** Empties the list. */
    private static void assertRows(Readout readout, int width, List<List<Number>> expected) {
        List<List<Number>> rows = new ArrayList<>();
        for (int i = 0, count = readout.read(); i < count; i++) {
            rows.add(row(
                    new Entity(readout.ids()[i]),
                    IntStream.range(i * width, (i + 1) * width)
                            .mapToDouble(place -> readout.numbers()[place])
                            .toArray()));
        }
        assertThat(rows).isEqualTo(expected);
        expected.clear();
    }

    @Example
    void allocatesNothingForAnEntity() {
        assertThat(bytesInARead(300)).isLessThanOrEqualTo(bytesInARead(3));
    }

    /** With this many entities each that are interpolated, owned and simulated. */
    private static long bytesInARead(int count) {
        Random random = new Random(1);
        TestRoom room = TestRoom.of(GAME);
        TestClient ann = room.join("ann");
        room.run(tx -> IntStream.range(0, count).forEach(i -> tx.spawn(pose(random), new Wheel(0))));
        room.advance(ofMillis(200));
        Readout poses = ann.readout(Pose.class, "x", "y", "frame", "look.yaw");
        Readout wheels = ann.readout(Wheel.class, "angle");
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        while (ann.world().entities(Toy.class).size() < count) {
            ann.write(tx -> IntStream.range(0, 3).forEach(i -> tx.spawn(new Toy(), pose(random))));
            room.advance(ofMillis(10));
        }
        long least = Long.MAX_VALUE;
        // The first reads grow the arrays and link the getters.
        for (int frame = 0; frame < 5; frame++) {
            room.run(tx -> tx.entities(Wheel.class).forEach(entity -> tx.set(entity, pose(random))));
            ann.write(tx -> tx.entities(Toy.class).forEach(entity -> tx.set(entity, pose(random))));
            room.advance(ofMillis(50));
            long before = threads.getCurrentThreadAllocatedBytes();
            int rows = poses.read() + wheels.read();
            least = Math.min(least, frame < 2 ? least : threads.getCurrentThreadAllocatedBytes() - before);
            assertThat(rows).isEqualTo(3 * count + 1);
        }
        return least;
    }

    @Example
    void followsTheClientThroughARejoin() {
        TestRoom room = TestRoom.of(GAME);
        TestClient ann = room.join("ann");
        Readout sizes = ann.readout(Size.class, "metres");

        room.stop();
        room.start();
        Entity giant = room.spawn(new Size(9));
        room.advanceUntil(() -> ann.world().has(giant, Size.class)
                && ann.world().entities(Size.class).size() == 2);

        assertThat(sizes.read()).isEqualTo(2);
        assertThat(sizes.numbers()).containsExactlyInAnyOrder(9, 1);
    }

    @Example
    void aFieldThatIsNoNumberIsNamed() {
        TestClient ann = TestRoom.of(GAME).join("ann");

        for (String field : List.of("z", "look", "look.mood", "x.y", "x.", "")) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> ann.readout(Pose.class, "x", field))
                    .withMessage("Pose has no number named " + field);
        }
    }
}
