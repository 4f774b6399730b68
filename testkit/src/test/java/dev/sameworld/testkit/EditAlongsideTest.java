package dev.sameworld.testkit;

import static dev.sameworld.testkit.Railway.FAR;
import static dev.sameworld.testkit.Railway.place;
import static dev.sameworld.testkit.Railway.speed;
import static dev.sameworld.testkit.Railway.start;
import static dev.sameworld.testkit.Railway.track;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.testkit.Railway.Label;
import dev.sameworld.testkit.Railway.Motion;
import dev.sameworld.testkit.Railway.Track;
import dev.sameworld.testkit.Railway.Train;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Edits among a client's other ways of running ahead of the room. */
@SuppressWarnings("FutureReturnValueIgnored")
class EditAlongsideTest {
    record Walk(int metres) {}

    record Christen(Entity entity) {}

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void simulatingClientEditsWhatItsSystemsRead(int speed) {
        Game game = Railway.checkedBy((tx, player, diff) -> diff.each(Train.class, (train, before, after) -> {
                    if (before == null) {
                        tx.set(train, new Motion(0));
                    } else if (after == null) {
                        tx.remove(train, Motion.class);
                    }
                }))
                .toBuilder()
                .simulated(
                        "roll",
                        sim -> sim.each(
                                Motion.class,
                                (train, at) -> sim.set(
                                        train,
                                        new Motion(at.along()
                                                + sim.get(train, Track.class)
                                                        .from()
                                                        .x()))),
                        s -> s.reads(Track.class).writes(Motion.class))
                .build();
        TestRoom room = TestRoom.of(game);
        room.run(tx -> tx.setSpeed(speed));
        TestClient ann = room.join("ann", FAR);
        List<Object> heard = new ArrayList<>();
        ann.simulator().onDrift(heard::add);
        ann.onAdded(Track.class, (entity, track) -> heard.add(track.from().x()));
        ann.onChanged(
                Track.class, (entity, track, before) -> heard.add(track.from().x()));
        ann.onRemoved(Track.class, (entity, track) -> heard.add("gone"));

        Entity train = place(ann, track(1), new Train(2));
        ann.await(ann.edit(start(train, 0.456, 0)));
        ann.await(ann.edit(tx -> tx.despawn(train)));
        ann.await(ann.undo());
        ann.await(ann.undo());
        room.advance(ofSeconds(12));

        assertThat(heard).containsExactly(0.123, 0.456, "gone", 0.456, 0.123);
        assertThat(ann.replica().get(train, Motion.class).along() > 0).isEqualTo(speed > 0);
    }

    @Test
    void editAndPredictionsShareTheLayersWithNoFlicker() {
        Game game = Railway.GAME.toBuilder()
                .onFirstJoin((tx, player) -> tx.spawnAvatar(player, new Motion(0)))
                .input(
                        Walk.class,
                        (tx, player, walk) -> tx.update(
                                tx.avatar(player), Motion.class, at -> new Motion(at.along() + walk.metres())))
                .command(Christen.class, (tx, player, christen) -> tx.set(christen.entity(), new Label("new")))
                .predicted(Walk.class, Christen.class)
                .build();
        TestRoom room = TestRoom.of(game);
        TestClient ann = room.join("ann", FAR);
        List<String> labels = new ArrayList<>();
        ann.onAdded(Label.class, (entity, label) -> labels.add(label.text()));
        ann.onChanged(Label.class, (entity, label, before) -> labels.add(label.text()));
        ann.onChanged(
                Motion.class, (entity, now, before) -> assertThat(now.along()).isGreaterThan(before.along()));

        for (int tick = 0; tick < 30; tick++) {
            ann.input(new Walk(1));
            if (tick == 10) {
                Entity line = place(ann, track(1));
                ann.send(new Christen(line));
                ann.edit(tx -> tx.update(line, Label.class, label -> new Label(label.text() + " line")));
            }
            room.tick(1);
        }
        room.settle();

        assertThat(labels).containsExactly("new", "new line");
        assertThat(room.world().entities(Label.class, Track.class)).hasSize(1);
    }
}
