package dev.sameworld.testkit;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Disconnected;
import dev.sameworld.Refusal;
import dev.sameworld.RoomHandle;
import dev.sameworld.internal.save.Row;
import dev.sameworld.internal.save.Store;
import dev.sameworld.testkit.Realm.Earn;
import dev.sameworld.testkit.Realm.Purse;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class StoreTroubleTest {
    private final TestRoom room = TestRoom.of(Realm.game().build());
    private final TestClient ann = room.join("ann");

    private Optional<String> health() {
        return room.stage.server().directory.problem();
    }

    @Test
    void fullDiskRefusesNewCommandsWithThatReasonAndTheRoomRecovers() {
        room.failStore("the disk is full");
        CompletableFuture<Purse> caught = ann.send(new Earn(1), ofSeconds(100));
        room.advance(ofSeconds(1));

        for (int i = 0; i < 200; i++) {
            assertThat(Field.refusalOf(ann, new Earn(10)))
                    .returns(Refusal.Kind.BUSY, Refusal::kind)
                    .hasMessage("the room cannot be saved: the disk is full");
        }
        assertThat(caught).isNotDone();
        assertThat(health()).contains("the disk is full");

        room.mendStore();
        assertThat(ann.await(caught)).isEqualTo(new Purse(1));
        assertThat(ann.await(ann.send(new Earn(2)))).isEqualTo(new Purse(3));
        room.advance(ofSeconds(2));
        assertThat(health()).isEmpty();
        Realm.crashAndStart(room);
        assertThat(room.world().get(ann.avatar(), Purse.class)).isEqualTo(new Purse(3));
    }

    @Test
    void storeThatHangsCountsAsFailed() {
        stallStore(30);

        room.advance(ofSeconds(8));

        assertThat(Field.refusalOf(ann, new Earn(1))).hasMessageEndingWith("the store is not answering");
        room.advance(ofSeconds(25));
        assertThat(ann.await(ann.send(new Earn(2)))).isEqualTo(new Purse(2));
    }

    @Test
    void slowFirstSaveDelaysAJoinAndDoesNotFailIt() {
        Stage stage = room.stage;
        room.stop();
        room.start(Realm.game()
                .onCreate(tx -> stage.storeStalledUntilNanos =
                        stage.time.now() + ofSeconds(8).toNanos())
                .build());

        assertThat(room.room("vast").join("bob").connected()).isTrue();
    }

    @Test
    void healthShowsAFailedStoreThatNoRoomIsUsing() {
        ann.close();
        room.advance(ofSeconds(5));

        room.failStore("the database cannot be reached");
        room.advance(ofSeconds(5));

        assertThat(health()).contains("the database cannot be reached");
        assertThat(Field.turnedAway(() -> room.room("other").join("bob")).reason())
                .isEqualTo(Disconnected.Reason.UNAVAILABLE);
        assertThat(Field.turnedAway(() -> room.join("ann")).reason()).isEqualTo(Disconnected.Reason.UNAVAILABLE);
    }

    @Test
    void writeThatWorkedButSaidThatItFailedIsHarmless() {
        room.stage.store.loseNextAnswer = true;

        assertThat(ann.await(ann.send(new Earn(1)))).isEqualTo(new Purse(1));

        Realm.crashAndStart(room);
        assertThat(room.world().get(ann.avatar(), Purse.class)).isEqualTo(new Purse(1));
    }

    @Test
    void idleRoomStaysOpenUntilItCanSave() {
        TestRoom farm = room.room("farm");
        TestClient bob = farm.join("bob");
        room.failStore("the disk is full");
        farm.run(tx -> tx.set(bob.avatar(), new Purse(9)));
        bob.close();

        room.advance(ofSeconds(60));
        room.mendStore();
        room.advanceUntil(farm.handle().closed()::isDone);

        assertThat(Realm.coins(farm.join("bob"))).isEqualTo(9);
    }

    @Test
    void serverThatStartsWithoutItsStoreWaitsForIt() {
        ann.await(ann.send(new Earn(4)));
        room.crash();
        room.failStore("the database cannot be reached");
        room.start();
        room.advance(ofSeconds(20));
        assertThat(ann.connected()).isFalse();

        room.mendStore();
        room.settle();

        assertThat(ann.await(ann.send(new Earn(1)))).isEqualTo(new Purse(5));
    }

    @Test
    void serverWhoseRoomIsTakenOverWritesNoMoreAndReportsNoSuccess() {
        room.settle();
        Map<Row.Key, Row> before = new HashMap<>(Realm.rows(room, "test"));
        RoomHandle stale = room.handle();
        room.stage.store.claim(new Store.RoomKey("realm", "test"));

        CompletableFuture<Purse> earned = ann.send(new Earn(1));
        room.advanceUntil(stale.closed()::isDone);

        assertThat(earned).isNotDone();
        assertThat(Realm.rows(room, "test")).isEqualTo(before);
        assertThat(ann.await(earned)).isEqualTo(new Purse(1));
    }

    @Property(tries = 60, seed = "1")
    void damagedSaveIsReportedAndLeftUntouched(@ForAll long seed) {
        TestRoom realm = TestRoom.of(Realm.game().build());
        realm.join("ann").cut();
        realm.stop();
        Random random = new Random(seed);
        Map<Row.Key, Row> rows = Realm.rows(realm, "test");
        Row victim = rows.remove(new ArrayList<>(rows.keySet()).get(random.nextInt(rows.size())));
        byte[] bytes = victim.bytes().clone();
        switch (random.nextInt(4)) {
            case 0 -> {
                bytes[random.nextInt(bytes.length)] ^= (byte) (1 << random.nextInt(8));
                rows.put(victim.key(), new Row(victim.key(), bytes));
            }
            case 1 -> rows.put(victim.key(), new Row(victim.key(), Arrays.copyOf(bytes, random.nextInt(bytes.length))));
            case 2 -> {
                Row.Key elsewhere =
                        new Row.Key("", victim.key().id() + 77, victim.key().part());
                rows.put(elsewhere, new Row(elsewhere, bytes));
            }
            default -> {}
        }
        Map<Row.Key, Row> damaged = new HashMap<>(rows);
        MemoryStore.Save save = realm.stage.store.saves.values().iterator().next();
        long incarnation = save.incarnation;

        assertThat(Field.turnedAway(realm::start)).hasMessageContaining("damaged");
        assertThat(Field.turnedAway(() -> realm.join("bob")).reason()).isEqualTo(Disconnected.Reason.FAILED);

        assertThat(rows).isEqualTo(damaged);
        assertThat(save.incarnation).isEqualTo(incarnation);
    }

    @Test
    void playerWhoseParkedRowsAreDamagedIsTurnedAwayAndNotStartedAfresh() {
        ann.close();
        room.advance(ofSeconds(3));
        Realm.rows(room, "test").keySet().removeIf(key -> key.part().equals("Purse"));

        assertThat(Field.turnedAway(() -> room.join("ann"))).hasMessageContaining("damaged");
        assertThat(room.join("bob").connected()).isTrue();
    }

    private void stallStore(int seconds) {
        room.stage.storeStalledUntilNanos =
                room.stage.time.now() + ofSeconds(seconds).toNanos();
    }

    @Test
    void resultWaitsForTheDiskOnALaterConnectionToo() {
        stallStore(4);
        CompletableFuture<Purse> earned = ann.send(new Earn(1));
        room.advance(ofSeconds(1));

        ann.cut();
        ann.mend();
        room.advance(ofSeconds(2));

        assertThat(ann.connected()).isTrue();
        assertThat(earned).isNotDone();
        assertThat(ann.await(earned)).isEqualTo(new Purse(1));
    }

    @Test
    void playerWhoReturnsWhileTheirParkingIsBeingWrittenIsSavedOnceThoughThatFails() {
        ann.await(ann.send(new Earn(3)));
        stallStore(5);
        ann.close();
        room.advance(ofSeconds(3));
        room.failStore("the disk is full");

        TestClient again = room.join("ann");
        room.advance(ofSeconds(3));
        room.mendStore();
        room.stop();

        assertThat(Realm.coins(again)).isEqualTo(3);
        assertThat(Realm.rows(room, "test").keySet())
                .filteredOn(key -> key.part().equals("Purse"))
                .hasSize(1);
    }
}
