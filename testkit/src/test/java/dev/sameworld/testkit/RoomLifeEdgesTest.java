package dev.sameworld.testkit;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Disconnected;
import dev.sameworld.Entity;
import dev.sameworld.Refusal;
import dev.sameworld.testkit.Field.Health;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A room's door, its ids and its end, at their defaults. */
@Tag("edges")
class RoomLifeEdgesTest {
    @Test
    void firstSpectatorIsOneTooMany() {
        Disconnected why =
                Field.turnedAway(() -> TestRoom.of(Field.game().build()).spectate("sue"));

        assertThat(why.reason()).isEqualTo(Disconnected.Reason.FULL);
        assertThat(why).hasMessageEndingWith("(capacity is 0)");
    }

    @Test
    void endingRoomWaitsTenSecondsForATraveller() {
        TestRoom room = TestRoom.of(Field.game()
                .saved("annex"::equals)
                .onArrive((tx, player, carried) -> {})
                .build());
        TestClient ann = room.join("ann");
        room.stage.storeStalledUntilNanos = Long.MAX_VALUE / 2;
        room.run(tx -> {
            tx.travel(ann.player(), "annex");
            tx.endRoom("goodbye");
        });

        // It starts to end in its next tick.
        room.tick(1);
        room.advance(ofMillis(9_950));
        assertThat(room.handle().closed()).isNotDone();
        room.tick(1);
        assertThat(room.handle().closed()).isDone();
    }

    /** What came and went while the store hung must neither be remembered nor written. */
    @Test
    @Tag("long")
    void savedRoomSpawnsItsReservedIdsAndThenMustSave() {
        TestRoom room = TestRoom.of(Field.game().saved().build());
        room.join("ann");
        room.advance(ofSeconds(5));
        room.stage.storeStalledUntilNanos = room.stage.time.now() + ofMinutes(5).toNanos();

        for (int taken = 0; taken < 16_777_216; taken += 4096) {
            room.run(tx -> {
                for (int i = 0; i < 4096; i++) {
                    tx.despawn(tx.spawn(new Health(1)));
                }
            });
            room.tick(1);
        }
        assertThatThrownBy(room::spawn)
                .isInstanceOfSatisfying(
                        Refusal.class, refusal -> assertThat(refusal.kind()).isEqualTo(Refusal.Kind.BUSY))
                .hasMessageEndingWith("must save first");

        room.advance(ofSeconds(100));
        Entity next = room.spawn(new Health(2));
        room.advance(ofSeconds(5));
        room.crash();
        room.start();
        assertThat(room.world().entities(Health.class)).containsExactly(next);
    }
}
