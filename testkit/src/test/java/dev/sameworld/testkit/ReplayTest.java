package dev.sameworld.testkit;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Owner;
import dev.sameworld.Player;
import dev.sameworld.Refusal;
import dev.sameworld.World;
import dev.sameworld.internal.recording.RecordingFile;
import dev.sameworld.internal.recording.Replay;
import dev.sameworld.testkit.Pageant.Bang;
import dev.sameworld.testkit.Pageant.Fuse;
import dev.sameworld.testkit.Pageant.Pack;
import dev.sameworld.testkit.Pageant.Secret;
import dev.sameworld.testkit.Pageant.Shout;
import dev.sameworld.testkit.Pageant.Sparks;
import dev.sameworld.testkit.Pageant.Spot;
import dev.sameworld.testkit.Pageant.Weather;
import dev.sameworld.testkit.Pageant.Whisper;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A recording, served to clients that have the game's own classes. */
class ReplayTest {
    private final TestRoom room = TestRoom.of(Pageant.GAME);
    private final TestClient ann = room.join("ann");
    private final Entity avatar = ann.avatar();

    private static TestRoom theatre(Replay replay) {
        return TestRoom.of(replay.game()).room("show");
    }

    private static Replay whole(RecordingFile file, double speed, boolean loop, Player as, Entity followed) {
        return new Replay(file, file.firstTick(), file.lastTick(), speed, loop, as, followed);
    }

    /** Ann's avatar has a secret, she is whispered to, and the wind is the count of ticks. */
    private RecordingFile fortyTicks() {
        Tape tape = new Tape(room);
        for (int tick = 1; tick <= 40; tick++) {
            int wind = tick;
            room.run(tx -> {
                tx.setSingleton(new Weather(wind));
                if (wind == 5) {
                    tx.emitTo(ann.player(), new Whisper("psst"));
                    tx.emit(new Whisper("hello"));
                    tx.schedule(avatar, new Fuse(1), ofSeconds(60));
                }
            });
            room.tick(1);
        }
        return tape.stop();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void watchingAsAPlayerShowsWhatTheySawAtEachTick(long seed) {
        room.settle();
        Tape tape = new Tape(room);
        Map<Long, List<Object>> seen = watch(ann);
        List<Object> heard = listen(ann);
        Random random = new Random(seed);
        for (int tick = 0; tick < 150; tick++) {
            room.run(tx -> {
                Pageant.stir(tx, ann.player(), random);
                // Owning shows a player more than their sight does, and in a replay nobody owns.
                tx.entities(Spot.class).forEach(entity -> tx.setOwner(entity, Owner.SERVER));
                tx.set(avatar, new Sparks((int) tx.tick()));
                tx.setGroups(ann.player(), tx.tick() % 40 < 20 ? Set.of("red") : Set.of());
            });
            room.tick(1);
        }
        room.run(tx -> tx.entities(Fuse.class).forEach(entity -> tx.cancel(entity, Fuse.class)));
        RecordingFile file = tape.stop();
        room.settle();

        TestRoom theatre = theatre(whole(file, 1, false, ann.player(), Entity.NONE));
        TestClient viewer = theatre.join("bob", Link.PERFECT, Pageant.GAME);
        Map<Long, List<Object>> shown = watch(viewer);
        List<Object> played = listen(viewer);
        theatre.advance(ofSeconds(10));

        assertThat(viewer.player()).isEqualTo(ann.player());
        assertThat(viewer.avatar()).isEqualTo(avatar);
        shown.keySet().retainAll(seen.keySet());
        assertThat(shown)
                .hasSizeGreaterThan(140)
                .allSatisfy((tick, view) -> assertThat(view).as("tick %d", tick).isEqualTo(seen.get(tick)));
        assertThat(played).isNotEmpty().isEqualTo(heard);
    }

    private static Map<Long, List<Object>> watch(TestClient client) {
        Map<Long, List<Object>> views = new TreeMap<>();
        client.onUpdate(diff -> {
            World world = client.replica();
            List<Object> view = new ArrayList<>(List.of(world.singleton(Weather.class)));
            for (Class<?> type : List.of(Spot.class, Pack.class, Secret.class, Sparks.class, Fuse.class)) {
                world.each(type, (entity, value) -> view.add(List.of(entity, value)));
            }
            IntStream.range(0, 16).forEach(i -> view.add(world.cell(Pageant.FLOOR, i % 4, i / 4, 0)));
            views.put(world.tick(), view);
        });
        return views;
    }

    private static List<Object> listen(TestClient client) {
        List<Object> events = new ArrayList<>();
        client.onEvent(Whisper.class, events::add);
        client.onEvent(Bang.class, events::add);
        return events;
    }

    @Test
    void viewerSeesOnlyWhatASpectatorCouldEvenWithARecordedPlayersCredential() {
        TestRoom theatre = theatre(whole(fortyTicks(), 1, false, Player.NONE, avatar));

        TestClient viewer = theatre.join("ann", Link.PERFECT, Pageant.GAME);
        List<Object> heard = listen(viewer);
        theatre.advance(ofSeconds(3));

        assertThat(viewer.avatar()).isEqualTo(Entity.NONE);
        assertThat(viewer.replica().has(avatar, Spot.class)).isTrue();
        assertThat(viewer.replica().has(avatar, Secret.class)).isFalse();
        assertThat(heard).containsExactly(new Whisper("hello"));
    }

    @Test
    void commandsOfPlayersAndSpectatorsAreRefused() {
        TestRoom theatre = theatre(whole(fortyTicks(), 1, false, ann.player(), Entity.NONE));

        for (TestClient viewer :
                List.of(theatre.join("bob", Link.PERFECT, Pageant.GAME), theatre.spectate("cy", Pageant.GAME))) {
            assertThatThrownBy(() -> viewer.await(viewer.send(new Shout("boo"))))
                    .isInstanceOf(Refusal.class)
                    .hasMessageContaining("this is a replay");
            assertThat(viewer.replica().get(avatar, Secret.class)).isEqualTo(new Secret("mine"));
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.25, 0.33, 1, 1.5})
    void speedSetsHowManyTicksPassInASecond(double speed) {
        TestRoom theatre = theatre(whole(fortyTicks(), speed, false, Player.NONE, Entity.NONE));
        TestClient viewer = theatre.join("bob", Link.PERFECT, Pageant.GAME);
        int before = wind(viewer);

        theatre.advance(ofSeconds(1));

        assertThat((double) wind(viewer) - before).isBetween(19 * speed - 1, 21 * speed + 1);
    }

    @Test
    void loopGoesBackToItsFirstTickAndSetsTimersAgain() {
        RecordingFile file = fortyTicks();
        long first = file.firstTick();
        TestRoom theatre = theatre(new Replay(file, first + 10, first + 13, 1, true, ann.player(), Entity.NONE));
        TestClient viewer = theatre.join("bob", Link.PERFECT, Pageant.GAME);
        List<Integer> winds = new ArrayList<>();
        viewer.onUpdate(diff -> diff.each(Weather.class, (entity, before, after) -> winds.add(after.wind())));

        theatre.advance(ofSeconds(5));

        assertThat(winds).containsSequence(10, 11, 12, 13, 10, 11, 12, 13, 10).containsOnly(10, 11, 12, 13);
        assertThat(viewer.world().remaining(avatar, Fuse.class).orElseThrow()).isBetween(ofSeconds(59), ofSeconds(60));
    }

    @Test
    void replayStandsStillAtItsEndAndStartsAgainOnceEveryoneHasLeft() {
        TestRoom theatre = theatre(whole(fortyTicks(), 100, false, ann.player(), Entity.NONE));
        TestClient viewer = theatre.join("bob", Link.PERFECT, Pageant.GAME);

        theatre.advance(ofSeconds(70));

        assertThat(wind(viewer)).isEqualTo(40);
        assertThat(viewer.replica().has(avatar, Fuse.class)).isTrue();
        CompletableFuture<Void> closed = theatre.handle().closed();
        viewer.close();
        theatre.advance(ofSeconds(1));
        assertThat(closed).isCompleted();
    }

    @Test
    void simulatedRoomIsRecordedWithItsStepsAndShownThroughViews() {
        Game game = Game.named("count")
                .component(Sparks.class)
                .simulated(
                        "count",
                        sim -> sim.each(
                                Sparks.class, (entity, sparks) -> sim.set(entity, new Sparks(sparks.count() + 1))),
                        system -> system.writes(Sparks.class))
                .build();
        TestRoom counting = TestRoom.of(game);
        Entity counter = counting.spawn(new Sparks(0));
        Tape tape = new Tape(counting);
        counting.run(tx -> tx.setSpeed(3));
        counting.tick(10);
        counting.run(tx -> tx.setSpeed(0));
        counting.tick(2);
        RecordingFile file = tape.stop();
        Sparks last = counting.world().get(counter, Sparks.class);

        TestRoom theatre = theatre(whole(file, 1, false, Player.NONE, Entity.NONE));
        TestClient viewer = theatre.join("bob", Link.PERFECT, game);
        theatre.advance(ofSeconds(3));

        assertThat(last.count()).isGreaterThanOrEqualTo(30);
        assertThat(viewer.replica().get(counter, Sparks.class)).isEqualTo(last);
        assertThat(file.seek(file.lastTick()).part("$steps").wire(1))
                .isNotEqualTo(file.seek(file.firstTick()).part("$steps").wire(1));
        assertThat(file.seek(file.firstTick() + 5).part("$speed").wire(1)).isEqualTo(3L);
    }

    private static int wind(TestClient viewer) {
        return viewer.replica().singleton(Weather.class).wind();
    }
}
