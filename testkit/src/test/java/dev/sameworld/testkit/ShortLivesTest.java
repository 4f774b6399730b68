package dev.sameworld.testkit;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Entity;
import dev.sameworld.testkit.Field.Health;
import org.junit.jupiter.api.Test;

/** A value that comes and goes between two saves costs the store nothing, and any other that goes is deleted. */
class ShortLivesTest {
    private final TestRoom room = TestRoom.of(Field.game().saved().build());

    private void assertNoneIsSaved() {
        room.advance(ofSeconds(5));
        room.crash();
        room.start();
        assertThat(room.world().entities(Health.class)).isEmpty();
    }

    @Test
    void whatCameAndWentIsNotWritten() {
        room.advance(ofSeconds(5));
        long rows = room.stage.store.rowsWritten;

        Entity spark = room.spawn(new Health(1));
        room.run(tx -> tx.set(spark, new Health(2)));
        room.run(tx -> tx.despawn(spark));
        room.advance(ofSeconds(5));

        assertThat(room.stage.store.rowsWritten).isEqualTo(rows);
    }

    @Test
    void savedValueThatGoesAndComesAndGoesIsDeleted() {
        Entity lamp = room.spawn(new Health(1));
        room.advance(ofSeconds(5));

        room.run(tx -> tx.remove(lamp, Health.class));
        room.run(tx -> tx.set(lamp, new Health(2)));
        room.run(tx -> tx.remove(lamp, Health.class));

        assertNoneIsSaved();
    }

    @Test
    void valueOfAWriteThatSeemedToFailIsDeleted() {
        room.stage.store.loseNextAnswer = true;
        Entity spark = room.spawn(new Health(1));
        room.advanceUntil(() -> !room.stage.store.loseNextAnswer);
        room.tick(1);

        room.run(tx -> tx.despawn(spark));

        assertNoneIsSaved();
    }

    @Test
    void valueThatComesAndGoesWhileItsDeletionFailsIsDeleted() {
        Entity lamp = room.spawn(new Health(1));
        room.advance(ofSeconds(5));
        room.stage.storeStalledUntilNanos = room.stage.time.now() + ofSeconds(4).toNanos();
        room.failStore("the disk is full");
        room.run(tx -> tx.remove(lamp, Health.class));
        room.advance(ofSeconds(3));

        room.run(tx -> tx.set(lamp, new Health(2)));
        room.advance(ofSeconds(2));
        room.run(tx -> tx.remove(lamp, Health.class));
        room.mendStore();

        assertNoneIsSaved();
    }
}
