package dev.sameworld.testkit;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Bytes;
import dev.sameworld.Disconnected;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.SimulationOptions;
import dev.sameworld.Tx;
import dev.sameworld.internal.save.Row;
import dev.sameworld.internal.save.Store;
import dev.sameworld.testkit.Yard.Livery;
import dev.sameworld.testkit.Yard.Loop;
import dev.sameworld.testkit.Yard.Parcel;
import dev.sameworld.testkit.Yard.SetSpeed;
import dev.sameworld.testkit.Yard.Wagon;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A simulation that is too large to rewrite in every save. */
class CheckpointTest {
    private static final Game GAME = Yard.GAME.toBuilder().tickRate(4).saved().build();
    private static final int WAGONS = 2100;

    private static TestRoom open(Game game) {
        return Yard.open(game, WAGONS);
    }

    private static List<Row> rows(TestRoom room) {
        return room.stage.store.read(new Store.RoomKey("yard", "test"), null).rows();
    }

    private static boolean hasJournal(TestRoom room) {
        return rows(room).stream()
                .anyMatch(row ->
                        row.key().part().equals("$journal") || row.key().group().startsWith(Row.STEPS));
    }

    private static void saved(TestRoom room, Consumer<Tx> rule) {
        CompletableFuture<Boolean> done = room.handle().submit(tx -> {
            rule.accept(tx);
            return true;
        });
        room.advanceUntil(done::isDone);
        done.join();
    }

    /** Ends with the simulation paused, so that the world that comes back can be compared. */
    private static void assertSurvivesACrash(TestRoom room, Game next) {
        saved(room, tx -> tx.setSpeed(0));
        Map<String, Object> before = Yard.state(room.world());
        List<Entity> entities = room.world().entities();
        room.crash();
        room.start(next);
        assertThat(Yard.state(room.world())).isEqualTo(before);
        assertThat(room.world().entities()).isEqualTo(entities);
        assertThat(hasJournal(room)).isFalse();
        saved(room, tx -> tx.setSpeed(1));
    }

    private static void meddle(Tx tx, Random random) {
        List<Entity> wagons = tx.entities(Wagon.class);
        List<Entity> parcels = tx.entities(Parcel.class);
        Entity wagon = wagons.get(random.nextInt(wagons.size()));
        Entity loop = tx.get(wagon, Wagon.class).loop();
        switch (random.nextInt(7)) {
            case 0 -> tx.set(loop, new Loop(50, random.nextFloat() / 100));
            case 1 -> tx.despawn(wagon);
            case 2 -> tx.setZone(tx.spawn(new Wagon(loop, wagon, 0, 0, List.of()), new Livery("red")), "shed");
            case 3 -> parcels.stream().findFirst().ifPresent(parcel -> tx.set(parcel, new Livery("brown")));
            case 4 -> parcels.stream().findFirst().ifPresent(tx::despawn);
            case 5 -> {
                Wagon was = tx.get(wagon, Wagon.class);
                tx.remove(wagon, Wagon.class);
                tx.set(wagon, new Wagon(loop, Entity.NONE, was.at(), 0, was.cargo()));
            }
            default -> tx.setSpeed(random.nextInt(3));
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void worldComesBackExactlyAfterAnyMixOfChangesAndFailures(long seed) {
        Random random = new Random(seed);
        TestRoom room = open(GAME);

        for (int round = 0; round < 2; round++) {
            for (int i = 0; i < 40; i++) {
                room.run(tx -> meddle(tx, random));
                room.tick(random.nextInt(3));
                if (i == 10 && seed == 2) {
                    room.failStore("the disk is full");
                } else if (i == 25) {
                    room.mendStore();
                }
            }
            room.run(tx -> tx.setSpeed(1));
            room.advance(ofSeconds(5));
            assertThat(hasJournal(room)).isTrue();
            assertSurvivesACrash(room, GAME);
        }
    }

    @Test
    void commandWaitsOnlyForItsOwnChangeUntilTheNextCheckpoint() {
        TestRoom room = open(GAME);
        TestClient ann = room.join(
                "ann", Link.PERFECT, Yard.VIEWER.toBuilder().tickRate(4).build());
        ann.await(ann.send(new SetSpeed(1)));
        room.advance(ofSeconds(3));
        Supplier<List<Bytes>> wagons = () -> rows(room).stream()
                .filter(row -> row.key().part().equals("Wagon"))
                .map(row -> Bytes.copyOf(row.bytes()))
                .toList();
        ann.close();
        List<Bytes> atCheckpoint = wagons.get();

        Entity loop = room.world().entities(Loop.class).get(0);
        saved(room, tx -> tx.set(loop, new Loop(1, 1)));
        room.advance(ofSeconds(10));
        assertThat(wagons.get()).isEqualTo(atCheckpoint);
        assertThat(rows(room))
                .filteredOn(row -> row.key().group().startsWith(Row.STEPS))
                .hasSizeBetween(1, 4);

        room.advance(ofSeconds(52));
        assertThat(wagons.get()).isNotEqualTo(atCheckpoint);
        assertThat(rows(room)).noneMatch(row -> row.key().group().startsWith(Row.STEPS));
    }

    @Test
    void cleanStopLeavesNothingToReplay() {
        TestRoom room = open(GAME);
        room.advance(ofSeconds(6));
        assertThat(hasJournal(room)).isTrue();

        room.stop();

        assertThat(hasJournal(room)).isFalse();
    }

    @Test
    void journalIsUpgradedWithTheRestOfTheSave() {
        TestRoom room = open(GAME);
        room.advance(ofSeconds(6));
        Entity loop = room.world().entities(Loop.class).get(0);
        saved(room, tx -> tx.set(loop, new Loop(7, 7)));
        room.crash();

        assertThatThrownBy(() -> room.start(
                        Game.named("yard").saved().component(Loop.class).build()))
                .isInstanceOf(Disconnected.class);
        room.crash();
        room.start(GAME.toBuilder()
                .migration(1, entity -> {
                    if (entity.containsKey("Loop")) {
                        entity.get("Loop").compute("length", (name, length) -> 2 * (Double) length);
                    }
                })
                .build());

        assertThat(room.world().get(loop, Loop.class)).isEqualTo(new Loop(14, 7));
    }

    @Test
    void upgradeThatTheJournalCannotFollowWaitsForACleanSave() {
        Game painted = GAME.toBuilder()
                .migration(1, entity -> {
                    if (entity.containsKey("Wagon")) {
                        entity.put("Livery", Map.of("colour", "blue"));
                    }
                })
                .build();
        TestRoom room = open(GAME);
        room.advance(ofSeconds(6));
        room.crash();
        assertThatThrownBy(() -> room.start(
                        Game.named("yard").saved().component(Loop.class).build()))
                .as("a journal of steps alone")
                .isInstanceOf(Disconnected.class);
        room.crash();
        room.start(GAME);
        room.advance(ofSeconds(3));
        saved(room, tx -> tx.despawn(tx.entities(Wagon.class).get(0)));
        room.crash();

        assertThatThrownBy(() -> room.start(painted)).isInstanceOf(Disconnected.class);
        room.crash();
        room.start(GAME);
        room.stop();
        room.start(painted);

        assertThat(room.world().entities(Livery.class))
                .hasSize(WAGONS - 1)
                .isEqualTo(room.world().entities(Wagon.class));
    }

    @Test
    void simulationThatCannotBeReplayedIsSavedWhole() {
        for (Game game : List.of(
                GAME.toBuilder().simulation(SimulationOptions::streamed).build(),
                GAME.toBuilder().component(Parcel.class, c -> c.temporary()).build())) {
            TestRoom room = open(game);
            room.advance(ofSeconds(6));
            assertThat(hasJournal(room)).isFalse();
        }
    }
}
