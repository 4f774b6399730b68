package dev.sameworld.testkit;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofNanos;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Angle;
import dev.sameworld.Game;
import dev.sameworld.Owner;
import dev.sameworld.Player;
import dev.sameworld.Step;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Prints the figures on hosts in docs/performance.md, and holds them to bounds. They are in virtual time, so they repeat. */
class HostFiguresTest {
    record Pose(
            @Step(0.01) float x,
            @Step(0.01) float y,
            @Step(0.01) float z,
            @Angle(steps = 256) float heading) {}

    private static final Link LINK = Link.delay(ofMillis(40));

    private final Map<Player, Long> firstWriteNanos = new HashMap<>();
    private final TestRoom room = TestRoom.of(Game.named("walkers")
            .hosted()
            .tickRate(15)
            .component(Pose.class, c -> c.smoothed().writtenByOwner())
            .onCreate(tx ->
                    IntStream.range(0, 66).forEach(i -> tx.setOwner(tx.spawn(new Pose(i, 0, -i, i / 11f)), Owner.HOST)))
            .ownerSystem(
                    "walk", 1, Pose.class, (tx, walker) -> tx.update(walker, Pose.class, at -> walk(at, tx.seconds())))
            .onOwnerWrite((tx, player, written) -> tx.afterCommit(() -> firstWriteNanos.putIfAbsent(player, now())))
            .build());
    private final TestClient host = room.join("host", LINK);
    private final TestClient next = room.join("next", LINK);

    /** At 1.4 units a second round a circle, over rolling ground. */
    private static Pose walk(Pose at, double seconds) {
        double x = at.x() + 1.4 * seconds * Math.cos(at.heading());
        double z = at.z() + 1.4 * seconds * Math.sin(at.heading());
        double heading = (at.heading() + 0.3 * seconds) % (2 * Math.PI);
        return new Pose((float) x, (float) Math.sin((x + z) / 5), (float) z, (float) heading);
    }

    private long now() {
        return room.stage.time.now();
    }

    private static void report(String what, long figure, long bound) {
        System.out.println(what + ": " + figure);
        assertThat(figure).as(what).isBetween(1L, bound);
    }

    @Test
    void bytesForSixtySixWalkers() {
        room.advance(ofSeconds(3));
        long sent = host.bytesSent();
        long echoed = host.bytesReceived();
        long watched = next.bytesReceived();
        room.advance(ofSeconds(20));

        report("host up, bytes a second", (host.bytesSent() - sent) / 20, 30_000);
        report("host down, bytes a second", (host.bytesReceived() - echoed) / 20, 25_000);
        report("viewer down, bytes a second", (next.bytesReceived() - watched) / 20, 2000);
    }

    @ParameterizedTest
    @CsvSource({"cut, 400", "cutSilently, 2400", "pause, 2400"})
    void timeToTheSuccessorsFirstWrite(String fault, int mostMillis) {
        room.advance(ofSeconds(3));
        long start = now();
        Map.<String, Runnable>of("cut", host::cut, "cutSilently", host::cutSilently, "pause", host::pause)
                .get(fault)
                .run();
        room.advanceUntil(() -> firstWriteNanos.containsKey(next.player()));

        report(
                fault + " to first write, ms",
                ofNanos(firstWriteNanos.get(next.player()) - start).toMillis(),
                mostMillis);
    }
}
