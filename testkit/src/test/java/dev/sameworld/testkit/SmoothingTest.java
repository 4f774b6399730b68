package dev.sameworld.testkit;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sameworld.Angle;
import dev.sameworld.ComponentOptions;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SmoothingTest {
    record Pose(
            @Step(0.001) double x,
            @Angle(steps = 360, degrees = true) double heading) {}

    private static final Duration FRAME = ofSeconds(1).dividedBy(60);
    private static final Game STILL = Game.named("track")
            .component(Pose.class, ComponentOptions::smoothed)
            .build();

    /** One unit a second, so that x is also the time at which the runner was there. */
    private static final Game RUNNING = STILL.toBuilder()
            .onCreate(tx -> tx.spawn(new Pose(0, 0)))
            .system(
                    "run",
                    tx -> tx.each(
                            Pose.class,
                            (entity, pose) -> tx.set(entity, new Pose(tx.time().toMillis() / 1000.0, 0))))
            .build();

    private static List<Pose> film(TestRoom room, TestClient client, int frames) {
        List<Pose> poses = new ArrayList<>();
        for (int frame = 0; frame < frames; frame++) {
            room.advance(FRAME);
            client.world().each(Pose.class, (entity, pose) -> poses.add(pose));
        }
        return poses;
    }

    private static List<Double> speeds(List<Pose> poses) {
        return IntStream.range(1, poses.size())
                .mapToObj(i -> (poses.get(i).x() - poses.get(i - 1).x()) * 60)
                .toList();
    }

    private static double secondsBehind(TestRoom room, TestClient client) {
        double drawn = film(room, client, 1).get(0).x();
        return room.stage.time.now() / 1e9 - drawn;
    }

    @ParameterizedTest
    @ValueSource(ints = {20, 5})
    void steadyMovementIsDrawnAtASteadySpeed(int sendRate) {
        TestRoom room = TestRoom.of(RUNNING.toBuilder().sendRate(sendRate).build());
        TestClient ann = room.join("ann", Link.delay(ofMillis(40)));
        room.advance(ofSeconds(1));

        assertThat(speeds(film(room, ann, 300)))
                .allSatisfy(speed -> assertThat(speed).isCloseTo(1, within(0.001)));
    }

    @Test
    void bufferGrowsToHideJitterAndShrinksWhenItEnds() {
        TestRoom room = TestRoom.of(RUNNING);
        Link calm = Link.delay(ofMillis(80));
        TestClient ann = room.join("ann", calm);
        room.advance(ofSeconds(2));
        double calmDelay = secondsBehind(room, ann);

        ann.setLink(calm.withJitter(ofMillis(70)));
        room.advance(ofSeconds(5));
        List<Double> speeds = speeds(film(room, ann, 1200));
        assertThat(speeds.stream().filter(speed -> Math.abs(speed - 1) > 0.11).count())
                .isLessThan(12);
        assertThat(speeds).allMatch(speed -> speed >= 0);
        assertThat(secondsBehind(room, ann) - calmDelay).isBetween(0.04, 0.09);

        ann.setLink(calm);
        room.advance(ofSeconds(5));
        assertThat(secondsBehind(room, ann)).isCloseTo(calmDelay, within(0.035));
    }

    @Test
    void angleTurnsTheShortWayRound() {
        TestRoom room = TestRoom.of(STILL);
        Entity ship = room.spawn(new Pose(0, 350));
        TestClient ann = room.join("ann");

        room.run(tx -> tx.set(ship, new Pose(0, 370)));

        assertThat(film(room, ann, 20))
                .map(Pose::heading)
                .allMatch(heading -> heading >= 350 || heading <= 10)
                .anyMatch(heading -> heading != 350 && heading != 10)
                .endsWith(10.0);
    }

    @Test
    void teleportSnapsWhereAMoveGlides() {
        TestRoom room = TestRoom.of(STILL);
        Entity ship = room.spawn(new Pose(0, 0));
        TestClient ann = room.join("ann");

        for (double x : new double[] {100, 200}) {
            room.run(tx -> tx.teleport(ship, new Pose(x, 0)));
            assertThat(film(room, ann, 20)).map(Pose::x).containsOnly(x - 100, x);
        }
        room.run(tx -> tx.set(ship, new Pose(300, 0)));
        assertThat(film(room, ann, 20)).anyMatch(pose -> pose.x() > 200 && pose.x() < 300);
    }

    @Test
    void clockAndRoundTripAreMeasuredThroughJitter() {
        TestRoom room = TestRoom.of(STILL);
        room.advance(ofSeconds(100));
        TestClient ann = room.join("ann", Link.delay(ofMillis(80)).withJitter(ofMillis(10)));

        room.advance(ofSeconds(20));
        ann.update();

        // The room's first tick ran at time 0, so its clock is a tick ahead of the test's.
        assertThat(ann.world().time())
                .isCloseTo(Duration.ofNanos(room.stage.time.now()).plusMillis(50), ofMillis(10));
        assertThat(ann.roundTrip()).isCloseTo(ofMillis(160), ofMillis(20));
    }
}
