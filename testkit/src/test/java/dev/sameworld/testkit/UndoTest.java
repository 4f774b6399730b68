package dev.sameworld.testkit;

import static dev.sameworld.testkit.Railway.FAR;
import static dev.sameworld.testkit.Railway.conflictOf;
import static dev.sameworld.testkit.Railway.place;
import static dev.sameworld.testkit.Railway.refusalOf;
import static dev.sameworld.testkit.Railway.speed;
import static dev.sameworld.testkit.Railway.start;
import static dev.sameworld.testkit.Railway.track;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Conflict;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Refusal;
import dev.sameworld.World;
import dev.sameworld.testkit.Railway.Label;
import dev.sameworld.testkit.Railway.Point;
import dev.sameworld.testkit.Railway.Track;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@SuppressWarnings("FutureReturnValueIgnored")
class UndoTest {
    private TestRoom room;
    private TestClient ann;
    private TestClient bob;
    private Entity line;

    private void open(Game game) {
        room = TestRoom.of(game.toBuilder().saved().build());
        line = room.spawn(track(0));
        ann = room.join("ann", FAR);
        bob = room.join("bob");
    }

    private int speedIn(World world) {
        return world.get(line, Track.class).speed();
    }

    @Test
    void goesManyStepsBackAndForthBeforeAnyAnswer() {
        open(Railway.GAME);
        IntStream.rangeClosed(1, 200).forEach(speed -> ann.edit(speed(line, speed)));
        for (int speed = 199; speed >= 0; speed--) {
            ann.undo();
            assertThat(speedIn(ann.world())).isEqualTo(speed);
        }
        assertThat(ann.canUndo()).isFalse();
        ann.redo();
        ann.redo();
        List<Track> shown = new ArrayList<>();
        ann.onChanged(Track.class, (entity, now, before) -> shown.add(now));
        room.settle();

        assertThat(speedIn(room.world())).isEqualTo(2);
        assertThat(shown).isEmpty();
        assertThat(ann.canRedo()).isTrue();
        ann.edit(speed(line, 7));
        assertThat(refusalOf(ann, ann.redo()).reason()).isEqualTo("there is nothing to redo");
    }

    @Test
    void keepsAnothersWorkOnOtherFields() {
        open(Railway.GAME);
        ann.await(ann.edit(speed(line, 50)));
        bob.await(bob.edit(start(line, 3, 3)));
        ann.await(ann.undo());

        assertThat(room.world().get(line, Track.class)).isEqualTo(new Track(new Point(3, 3), new Point(10, 0), 0));
    }

    @Test
    void stepThatConflictsLeavesTheHistory() {
        open(Railway.GAME);
        Entity sign = place(ann, new Label("halt"));
        ann.await(ann.edit(speed(line, 50)));
        bob.await(bob.edit(speed(line, 60)));

        assertThat(conflictOf(ann, ann.undo())).isEqualTo(new Conflict(line, "Track", "speed"));
        assertThat(ann.canRedo()).isFalse();
        ann.await(ann.undo());
        assertThat(room.world().exists(sign)).isFalse();
        assertThat(speedIn(room.world())).isEqualTo(60);
    }

    @Test
    void doesNotDespawnWhatAnotherHasChangedOrAddedTo() {
        open(Railway.GAME);
        Entity changed = place(ann, track(1));
        Entity named = place(ann, track(2));
        room.settle();
        bob.await(bob.edit(speed(changed, 9).andThen(tx -> tx.set(named, new Label("mine")))));

        assertThat(conflictOf(ann, ann.undo())).isEqualTo(new Conflict(named, "Label", ""));
        assertThat(conflictOf(ann, ann.undo())).isEqualTo(new Conflict(changed, "Track", "speed"));
    }

    @Test
    void goesByValuesSoAFieldThatWasChangedBackIsNoObstacle() {
        open(Railway.GAME);
        ann.await(ann.edit(speed(line, 50)));
        bob.edit(speed(line, 60));
        bob.await(bob.edit(speed(line, 50)));
        ann.await(ann.undo());

        assertThat(speedIn(room.world())).isZero();
    }

    @Test
    void spawnThatTheCheckLeavesNothingEditableDoesNotSpoilTheRestOfItsStep() {
        open(Railway.checkedBy((tx, player, diff) -> diff.each(Label.class, (entity, before, after) -> {
            tx.set(entity, new Railway.Motion(0));
            tx.remove(entity, Label.class);
            tx.set(line, track(100));
        })));
        ann.await(ann.edit(speed(line, 300).andThen(tx -> tx.spawn(new Label("order")))));
        Entity order = room.world().entities(Railway.Motion.class).get(0);

        assertThat(conflictOf(ann, ann.undo())).isEqualTo(new Conflict(order, "Label", ""));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void historyAndUnansweredEditsEndWithTheMap(boolean connected) {
        open(Railway.GAME.toBuilder()
                .map("coast", tx -> {})
                .map("hills", tx -> {})
                .build());
        ann.await(ann.edit(tx -> tx.despawn(line)));
        if (!connected) {
            ann.cut();
        }
        var late = ann.edit(tx -> tx.spawn(new Label("harbour")));
        ann.onUpdate(diff -> ann.world()
                .each(
                        Label.class,
                        (entity, label) -> assertThat(ann.world().map() + " " + label.text())
                                .isIn("coast harbour", "hills summit")));
        room.handle().changeMap("hills");
        room.tick(2);
        ann.mend();

        assertThat(conflictOf(ann, late)).isEqualTo(new Conflict(Entity.WORLD, "$map", ""));
        assertThat(ann.canUndo()).isFalse();
        ann.await(ann.edit(tx -> tx.spawn(new Label("summit"))));
        assertThat(room.world().entities()).hasSize(1);
    }

    @Test
    void undoOfARefusedEditLeavesAnothersEqualChange() {
        open(Railway.GAME);
        ann.edit(speed(line, 50));
        var undone = ann.undo();
        bob.edit(speed(line, 50));

        assertThat(refusalOf(ann, undone).reason()).contains("was refused");
        assertThat(speedIn(room.world())).isEqualTo(50);
        assertThat(speedIn(ann.world())).isEqualTo(50);
        assertThat(ann.canUndo() || ann.canRedo()).isFalse();
    }

    @Test
    void revivesUnderTheSameIdAfterARestart() {
        open(Railway.GAME);
        ann.await(ann.edit(tx -> tx.despawn(line)));
        room.crash();
        room.start();
        ann.await(ann.undo());

        assertThat(room.world().get(line, Track.class)).isEqualTo(track(0));
    }

    @Test
    void redoDoesNotReviveWhatAnotherRemoved() {
        open(Railway.GAME);
        ann.await(ann.edit(speed(line, 50)));
        ann.await(ann.undo());
        bob.await(bob.edit(tx -> tx.despawn(line)));

        assertThat(conflictOf(ann, ann.redo())).isEqualTo(new Conflict(line, "", ""));
    }

    @Test
    void passesTheGamesCheck() {
        open(Railway.checkedBy((tx, player, diff) ->
                diff.each(Label.class, (entity, before, after) -> tx.require(after != null, "signs stay"))));
        Entity sign = place(ann, new Label("halt"));

        assertThat(refusalOf(ann, ann.undo()).reason()).isEqualTo("signs stay");
        assertThat(ann.world().exists(sign)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void takesBackWhatTheCheckMadeOfTheEdit(boolean confirmedFirst) {
        open(Railway.checkedBy((tx, player, diff) -> diff.each(Track.class, (entity, before, after) -> {
            if (after != null && after.speed() > 100) {
                tx.set(entity, new Track(after.from(), after.to(), 100));
            }
            if (before == null) {
                tx.set(entity, new Label("new"));
            }
        })));
        ann.edit(speed(line, 300).andThen(tx -> tx.spawn(track(200))));
        if (confirmedFirst) {
            room.settle();
        }
        ann.await(ann.undo());
        assertThat(room.world().entities()).containsExactly(line);
        assertThat(speedIn(room.world())).isZero();

        ann.await(ann.redo());
        assertThat(speedIn(room.world())).isEqualTo(100);
        assertThat(room.world().entities(Track.class, Label.class)).hasSize(1);
    }

    @Test
    void undoThatMeetsABusyRoomCanBeTriedAgain() {
        open(Railway.GAME);
        ann.edit(speed(line, 1));
        ann.await(ann.edit(speed(line, 2)));
        room.failStore("the disk is full");
        room.advance(ofSeconds(3));
        ann.undo();
        assertThat(refusalOf(ann, ann.undo()).kind()).isEqualTo(Refusal.Kind.BUSY);

        room.mendStore();
        room.advance(ofSeconds(3));
        ann.await(ann.undo());
        assertThat(speedIn(room.world())).isEqualTo(1);
    }

    @Test
    void historyEndsWithTheLogin() {
        open(Railway.GAME.toBuilder().onArrive((tx, player, carried) -> {}).build());
        ann.await(ann.edit(speed(line, 1)));
        room.run(tx -> tx.travel(ann.player(), "abroad"));
        room.advanceUntil(() -> ann.room().equals("abroad"));

        assertThat(ann.canUndo()).isFalse();
        Entity sign = place(ann, new Label("here"));
        room.settle();
        assertThat(room.room("abroad").world().entities()).containsExactly(sign);
    }
}
