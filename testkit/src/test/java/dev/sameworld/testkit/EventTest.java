package dev.sameworld.testkit;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Limits;
import dev.sameworld.testkit.Field.Health;
import dev.sameworld.testkit.Field.Position;
import dev.sameworld.testkit.Field.Said;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EventTest {
    record Hit(Entity target) {}

    private static final Game GAME = Field.withSight(10)
            .component(Health.class, c -> c.sendRate(0.1))
            .event(Hit.class)
            .onFirstJoin((tx, player) -> tx.emitTo(player, new Said("welcome")))
            .build();

    @Test
    void eventsGoToAllToOneOrToThoseWhoSeeAnEntityInOrder() {
        TestRoom room = TestRoom.of(GAME);
        TestClient ann = room.join("ann");
        List<Said> annHeard = Field.record(ann, Said.class);
        TestClient bob = room.join("bob");
        List<Said> bobHeard = Field.record(bob, Said.class);

        room.run(tx -> {
            tx.teleport(bob.avatar(), new Position(100, 0));
            tx.emitAt(tx.spawn(new Position(1, 0)), new Said("near ann"));
            tx.emit(new Said("all"));
            tx.emitTo(bob.player(), new Said("bob"));
        });
        room.settle();

        assertThat(annHeard).map(Said::text).containsExactly("welcome", "near ann", "all");
        assertThat(bobHeard).map(Said::text).containsExactly("welcome", "all", "bob");
    }

    @Test
    void lateJoinerGetsNoOldEventEvenWithinOneSend() {
        TestRoom room = TestRoom.of(GAME.toBuilder().sendRate(1).build());
        room.run(tx -> tx.emit(new Said("old")));

        List<Said> heard = Field.record(room.join("ann"), Said.class);
        room.settle();

        assertThat(heard).map(Said::text).containsExactly("welcome");
    }

    @Test
    void eventAtADespawnedEntityReachesItsLastViewers() {
        TestRoom room = TestRoom.of(GAME);
        TestClient ann = room.join("ann");
        Entity bomb = room.spawn(new Position(1, 0));
        room.settle();
        List<Said> heard = Field.record(ann, Said.class);

        room.run(tx -> {
            tx.emitAt(bomb, new Said("boom"));
            tx.despawn(bomb);
        });
        room.settle();

        assertThat(heard).containsExactly(new Said("boom"));
    }

    @Test
    void eventFollowsTheStateOfTheEntityThatItNamesWhateverTheRateAndBudget() {
        TestRoom room = TestRoom.builder(GAME)
                .limits(Limits.DEFAULT.withClientBytesPerSecond(1000))
                .open();
        TestClient ann = room.join("ann");
        Entity boss = room.spawn(new Position(9, 0), new Health(100));
        room.settle();
        List<Health> seen = new ArrayList<>();
        ann.onEvent(Hit.class, hit -> seen.add(ann.replica().get(hit.target(), Health.class)));

        room.run(tx -> IntStream.range(0, 500).forEach(i -> tx.spawn(new Position(1, 0), Field.noise(20))));
        room.tick(2);
        room.run(tx -> {
            tx.set(boss, new Health(60));
            tx.set(boss, Field.noise(300));
            tx.emit(new Hit(boss));
        });
        room.advance(ofSeconds(2));

        assertThat(seen).containsExactly(new Health(60));
        assertThat(ann.replica().entities()).hasSizeLessThan(200);
    }

    @Test
    void largeEventKeepsItsPlaceAndDoesNotHoldUpMovement() {
        TestRoom room = TestRoom.builder(GAME)
                .limits(Limits.DEFAULT.withClientBytesPerSecond(20_000))
                .open();
        TestClient ann = room.join("ann");
        room.settle();
        List<Said> heard = Field.record(ann, Said.class);
        Said speech = new Said(Base64.getEncoder()
                .encodeToString(Field.noise(100_000).content().toArray()));

        room.run(tx -> List.of(speech, new Said("after")).forEach(tx::emit));
        room.tick(5);
        room.run(tx -> tx.set(ann.avatar(), new Position(3, 0)));
        room.tick(2);

        assertThat(ann.replica().get(ann.avatar(), Position.class)).isEqualTo(new Position(3, 0));
        assertThat(heard).isEmpty();
        room.settle();
        assertThat(heard).containsExactly(speech, new Said("after"));
    }
}
