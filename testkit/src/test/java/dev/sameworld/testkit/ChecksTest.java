package dev.sameworld.testkit;

import static dev.sameworld.testkit.Meadow.x;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Audience;
import dev.sameworld.Entity;
import dev.sameworld.Place;
import dev.sameworld.Refusal;
import dev.sameworld.testkit.Field.Health;
import dev.sameworld.testkit.Field.Position;
import java.util.List;
import org.junit.jupiter.api.Test;

class ChecksTest {
    record Poke(Entity target) {}

    record Resting() {}

    private final TestRoom room = TestRoom.of(Field.withSight(10)
            .timer(Resting.class)
            .command(Poke.class, (tx, player, poke) -> {
                tx.requireCooldown(tx.avatar(player), new Resting(), ofSeconds(1));
                Health health = tx.requireVisible(player, poke.target(), Health.class);
                tx.requireInReach(tx.avatar(player), poke.target(), 2);
                tx.set(poke.target(), new Health(health.points() - 1));
            })
            .build());
    private final TestClient ann = room.join("ann");

    private Entity target(double x) {
        return room.spawn(new Health(9), new Position(x, 0));
    }

    @Test
    void whatIsGoneHiddenFarOrElsewhereGetsOneRefusal() {
        Entity gone = target(1);
        Entity hidden = target(1);
        Entity indoors = target(1);
        room.run(tx -> {
            tx.despawn(gone);
            tx.setAudience(hidden, Health.class, Audience.HOLDER);
            tx.setZone(indoors, "house");
        });

        assertThat(List.of(
                        gone,
                        hidden,
                        indoors,
                        target(10.5),
                        room.spawn(new Position(1, 0)),
                        Entity.NONE,
                        new Entity(ann.player().id())))
                .allSatisfy(target ->
                        assertThat(Field.refusalOf(ann, new Poke(target))).hasMessage("the target is not in sight"));
    }

    @Test
    void whatIsStillInViewAtTheEdgeIsSeen() {
        Entity target = target(9);
        room.settle();
        room.run(tx -> tx.set(target, new Position(10.5, 0)));

        assertThat(Field.refusalOf(ann, new Poke(target))).hasMessage("the target is out of reach");
    }

    @Test
    void reachIncludesItsEdgeAndNeedsALocation() {
        assertThat(Field.refusalOf(ann, new Poke(target(2.01)))).hasMessage("the target is out of reach");
        assertThat(Field.refusalOf(ann, new Poke(room.spawn(new Health(1))))).hasMessage("the target is out of reach");
        assertThatThrownBy(() -> room.run(
                        tx -> tx.requireInReach(ann.avatar(), Place.of(0, 0).inZone("house"), 2)))
                .isInstanceOf(Refusal.class);
        ann.await(ann.send(new Poke(target(2))));
    }

    @Test
    void cooldownRunsFromTheLastSuccess() {
        Entity target = target(1);
        Field.refusalOf(ann, new Poke(Entity.NONE));
        ann.await(ann.send(new Poke(target)));
        room.advance(ofMillis(700));
        assertThat(Field.refusalOf(ann, new Poke(target))).hasMessage("it is too soon to do that again");
        room.advance(ofMillis(200));
        ann.await(ann.send(new Poke(target)));

        assertThat(room.world().get(target, Health.class).points()).isEqualTo(7);
    }
}
