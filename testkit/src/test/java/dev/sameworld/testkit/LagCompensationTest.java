package dev.sameworld.testkit;

import static dev.sameworld.testkit.Meadow.FAR;
import static dev.sameworld.testkit.Meadow.RIGHT;
import static dev.sameworld.testkit.Meadow.SPEED;
import static dev.sameworld.testkit.Meadow.STILL;
import static dev.sameworld.testkit.Meadow.play;
import static dev.sameworld.testkit.Meadow.x;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sameworld.ComponentOptions;
import dev.sameworld.Entity;
import dev.sameworld.GameBuilder;
import dev.sameworld.Place;
import dev.sameworld.Player;
import dev.sameworld.Request;
import dev.sameworld.World;
import dev.sameworld.testkit.Field.Health;
import dev.sameworld.testkit.Field.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LagCompensationTest {
    record Runner() {}

    record Shield() {}

    /** Returns where the server has the target as the sender saw it. */
    record Sight(Entity target) implements Request<Double> {}

    record Strike(double x) {}

    record Shove(Entity target) {}

    private static GameBuilder game() {
        return Meadow.game()
                .component(Position.class, ComponentOptions::rewindable)
                .component(Shield.class, ComponentOptions::rewindable)
                .component(Runner.class)
                .maxRewind(ofSeconds(1))
                .system(
                        "run",
                        tx -> tx.each(
                                Runner.class,
                                Position.class,
                                (runner, any, at) -> tx.set(runner, new Position(at.x() + 10 * tx.seconds(), 5))))
                .request(Sight.class, Double.class, (tx, player, sight) -> x(tx.seenBy(player), sight.target()))
                .command(Strike.class, (tx, player, strike) -> {
                    World seen = tx.seenBy(player);
                    for (Entity hit : seen.near(Place.of(strike.x(), 5), 0.1, Health.class)) {
                        tx.require(!seen.has(hit, Shield.class), "blocked");
                        tx.update(hit, Health.class, health -> new Health(health.points() - 10));
                    }
                });
    }

    private TestRoom room;
    private TestClient ann;
    private Entity runner;

    private void open(GameBuilder game) {
        room = TestRoom.of(game.build());
        ann = room.join("ann", FAR);
        runner = room.spawn(new Runner(), new Health(100), new Position(0, 5));
        room.advance(ofSeconds(3));
    }

    private double errorOfAim() {
        double drawn = x(ann.world(), runner);
        return ann.await(ann.send(new Sight(runner))) - drawn;
    }

    @ParameterizedTest
    @CsvSource({"20, 20", "60, 20", "60, 60"})
    void handlerReadsWhatTheSenderDrew(int tickRate, int sendRate) {
        open(game().tickRate(tickRate).sendRate(sendRate));
        for (int shot = 0; shot < 20; shot++) {
            play(room, ann, shot < 10 ? STILL : RIGHT, shot);
            assertThat(errorOfAim()).isCloseTo(0, within(0.011));
        }
    }

    @Test
    void writesGoToThePresent() {
        open(game());
        double drawn = x(ann.world(), runner);
        ann.await(ann.send(new Strike(drawn)));

        assertThat(room.world().get(runner, Health.class).points()).isEqualTo(90);
        assertThat(x(room.world(), runner)).isGreaterThan(drawn + 4);
    }

    @Test
    void pastGoesBackNoFurtherThanTheLimit() {
        List<Double> behind = new ArrayList<>();
        open(game().maxRewind(ofMillis(100))
                .command(Runner.class, (tx, player, any) -> behind.add(x(tx, runner) - x(tx.seenBy(player), runner))));
        ann.await(ann.send(new Runner()));

        // A command runs before its tick's systems, so the present is itself a tick old.
        assertThat(behind)
                .singleElement()
                .satisfies(metres -> assertThat(metres).isCloseTo(0.5, within(1e-9)));
        assertThat(errorOfAim()).isGreaterThan(2);
    }

    @Test
    void componentThatWasThereCountsAndOneThatCameLaterDoesNot() {
        open(game());
        room.run(tx -> tx.set(runner, new Shield()));
        ann.await(ann.send(new Strike(x(ann.world(), runner))));
        room.settle();
        room.run(tx -> tx.remove(runner, Shield.class));

        assertThat(Field.refusalOf(ann, new Strike(x(ann.world(), runner)))).hasMessage("blocked");
        assertThat(room.world().get(runner, Health.class).points()).isEqualTo(90);
    }

    @Test
    void whatHasGoneOrWasNotYetThereIsNotHit() {
        open(game());
        double drawn = x(ann.world(), runner);
        room.run(tx -> tx.despawn(runner));
        Entity newcomer = room.spawn(new Health(100), new Position(drawn, 5));
        ann.await(ann.send(new Strike(drawn)));

        assertThat(room.world().get(newcomer, Health.class).points()).isEqualTo(100);
    }

    @Test
    void teleportIsFollowedAsItIsDrawn() {
        open(game());
        room.run(tx -> tx.teleport(runner, new Position(500, 5)));
        List<CompletableFuture<Double>> errors = new ArrayList<>();
        for (int frame = 0; frame < 40; frame++) {
            double drawn = x(ann.world(), runner);
            errors.add(ann.send(new Sight(runner)).thenApply(seen -> seen - drawn));
            play(room, ann, STILL, 1);
        }
        room.settle();

        assertThat(errors).allSatisfy(error -> assertThat(error.join()).isCloseTo(0, within(0.011)));
    }

    @Test
    void ownAvatarIsNotRewound() {
        open(game());
        play(room, ann, RIGHT, 60);
        double drawn = x(ann.world(), ann.avatar());

        assertThat(ann.await(ann.send(new Sight(ann.avatar())))).isCloseTo(drawn, within(SPEED / 20));
    }

    @Test
    void predictedHitStaysAHitUntilItIsConfirmed() {
        open(game().predicted(Strike.class));
        CompletableFuture<Void> strike = ann.send(new Strike(x(ann.world(), runner)));
        ann.update();

        room.advanceUntil(() -> {
            assertThat(ann.world().get(runner, Health.class).points()).isEqualTo(90);
            return strike.isDone();
        });
    }

    @Test
    void handlersOwnWritesAreNoPartOfThePastOnEitherSide() {
        List<Double> seen = new ArrayList<>();
        open(game().command(Shove.class, (tx, player, shove) -> {
                    tx.set(shove.target(), new Position(9, 0));
                    seen.add(x(tx.seenBy(player), shove.target()));
                })
                .predicted(Shove.class));
        Entity crate = room.spawn(new Position(1, 0));
        room.advance(ofSeconds(1));

        ann.await(ann.send(new Shove(crate)));

        assertThat(seen).hasSizeGreaterThan(1).containsOnly(1.0);
    }

    @Test
    void gameWithNoPastIsToldWhatToDeclare() {
        TestRoom plain = TestRoom.of(Field.game().build());
        Player bob = plain.join("bob").player();

        assertThatThrownBy(() -> plain.run(tx -> tx.seenBy(bob))).hasMessageContaining("rewindable()");
    }
}
