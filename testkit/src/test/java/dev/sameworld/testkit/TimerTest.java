package dev.sameworld.testkit;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Audience;
import dev.sameworld.Entity;
import dev.sameworld.testkit.Field.Health;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TimerTest {
    record Fuse(int damage) {}

    private final List<Long> fired = new ArrayList<>();
    private final TestRoom room = TestRoom.builder(Field.game()
                    .timer(Fuse.class, (tx, entity, fuse) -> {
                        fired.add(tx.tick());
                        tx.update(entity, Health.class, health -> new Health(health.points() - fuse.damage()));
                    })
                    .build())
            .toleratingErrors()
            .open();
    private final Entity bomb = room.spawn(new Health(10));

    @Test
    void firesOnceAfterItsDelay() {
        long start = room.world().tick();
        room.run(tx -> tx.schedule(bomb, new Fuse(3), ofSeconds(2)));

        room.advance(ofSeconds(5));

        assertThat(fired).containsExactly(start + 40);
        assertThat(room.world().get(bomb, Health.class)).isEqualTo(new Health(7));
        assertThat(room.world().has(bomb, Fuse.class)).isFalse();
    }

    @Test
    void cancellingReplacingOrDespawningStopsIt() {
        Entity second = room.spawn(new Health(10));
        Entity third = room.spawn(new Health(10));
        room.run(tx -> tx.entities().forEach(entity -> tx.schedule(entity, new Fuse(1), ofSeconds(1))));

        room.run(tx -> {
            tx.cancel(bomb, Fuse.class);
            tx.despawn(second);
            tx.schedule(third, new Fuse(5), ofSeconds(3));
        });
        room.advance(ofSeconds(5));

        assertThat(fired).hasSize(1);
        assertThat(room.world().get(third, Health.class)).isEqualTo(new Health(5));
    }

    @Test
    void handlerThatThrowsDoesNotFireAgain() {
        room.run(tx -> tx.schedule(bomb, new Fuse(99), Duration.ZERO));

        room.tick(10);

        assertThat(fired).hasSize(1);
        assertThat(room.errors()).hasSize(1);
    }

    @Test
    void clientCountsItDownOnTheRoomsClockWithNoTraffic() {
        TestClient ann = room.join("ann", Link.delay(ofMillis(100)));
        room.run(tx -> tx.schedule(bomb, new Fuse(3), ofSeconds(60)));
        room.settle();
        long before = ann.bytesReceived();

        room.advance(ofSeconds(10));

        assertThat(ann.world().remaining(bomb, Fuse.class).orElseThrow())
                .isCloseTo(room.world().remaining(bomb, Fuse.class).orElseThrow(), ofMillis(50));
        assertThat(ann.bytesReceived() - before).isLessThan(80);
    }

    @Test
    void hiddenTimerDoesNotGiveAwayItsTime() {
        TestClient ann = room.join("ann");
        room.run(tx -> {
            tx.schedule(bomb, new Fuse(3), ofSeconds(60));
            tx.setAudience(bomb, Fuse.class, Audience.NOBODY);
        });
        room.settle();

        assertThat(ann.world().exists(bomb)).isTrue();
        assertThat(ann.world().remaining(bomb, Fuse.class)).isEmpty();
    }
}
