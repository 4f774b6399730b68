package dev.sameworld.testkit;

import static dev.sameworld.testkit.Railway.FAR;
import static dev.sameworld.testkit.Railway.conflictOf;
import static dev.sameworld.testkit.Railway.place;
import static dev.sameworld.testkit.Railway.refusalOf;
import static dev.sameworld.testkit.Railway.speed;
import static dev.sameworld.testkit.Railway.start;
import static dev.sameworld.testkit.Railway.track;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Conflict;
import dev.sameworld.EditTx;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Named;
import dev.sameworld.Refusal;
import dev.sameworld.World;
import dev.sameworld.client.Client;
import dev.sameworld.testkit.Railway.Fares;
import dev.sameworld.testkit.Railway.Label;
import dev.sameworld.testkit.Railway.Motion;
import dev.sameworld.testkit.Railway.Plan;
import dev.sameworld.testkit.Railway.Point;
import dev.sameworld.testkit.Railway.Signal;
import dev.sameworld.testkit.Railway.Track;
import dev.sameworld.testkit.Railway.Train;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

@SuppressWarnings("FutureReturnValueIgnored")
class EditTest {
    private TestRoom room;
    private TestClient ann;
    private TestClient bob;
    private Entity line;

    private void open(Game game) {
        room = TestRoom.of(game);
        line = room.spawn(track(80));
        ann = room.join("ann", FAR);
        bob = room.join("bob");
    }

    @Test
    void editShowsAtOnceAndLeavesTheReplicaAlone() {
        open(Railway.GAME);
        List<String> heard = new ArrayList<>();
        ann.onAdded(Label.class, (entity, label) -> heard.add("added " + label.text()));
        ann.onRemoved(Track.class, (entity, track) -> heard.add("removed"));

        CompletableFuture<Void> done = ann.edit(tx -> {
            tx.despawn(line);
            tx.spawn(new Label("depot"));
        });
        Entity depot = ann.world().entities(Label.class).get(0);

        assertThat(heard).containsExactly("removed", "added depot");
        assertThat(ann.world().exists(line)).isFalse();
        assertThat(ann.replica().entities()).containsExactly(line);
        assertThat(List.of(line, depot)).allMatch(ann::unconfirmed);

        ann.await(done);
        assertThat(heard).hasSize(2);
        assertThat(ann.replica().entities()).containsExactly(depot);
        assertThat(bob.world().entities()).containsExactly(depot);
        assertThat(List.of(line, depot)).noneMatch(ann::unconfirmed);
    }

    @Test
    void differentFieldsMergeExactlyEvenInANestedRecord() {
        open(Railway.GAME);
        ann.edit(start(line, 0.456, 0));
        ann.edit(tx -> tx.setSingleton(new Fares(3, 50)));
        bob.edit(start(line, 0.123, 7.01));
        bob.await(bob.edit(tx -> tx.setSingleton(new Fares(2, 60))));
        room.settle();

        for (World world : List.of(room.world(), ann.world(), bob.world())) {
            assertThat(world.get(line, Track.class).from()).isEqualTo(new Point(0.456, 7.01));
            assertThat(world.singleton(Fares.class)).isEqualTo(new Fares(3, 60));
        }
    }

    @Test
    void conflictNamesItsFieldAndRefusesTheWholeEdit() {
        open(Railway.GAME);
        CompletableFuture<Void> late = ann.edit(start(line, 5, 0).andThen(tx -> tx.spawn(new Label("moved"))));
        // Less than a step from what it was.
        bob.edit(start(line, 0.124, 0));

        Refusal refusal = refusalOf(ann, late);
        assertThat(refusal.detail(Conflict.class)).contains(new Conflict(line, "Track", "from.x"));
        assertThat(refusal.reason()).isEqualTo("the edit conflicts with a change to Track.from.x of " + line);
        assertThat(ann.world().entities()).containsExactly(line);
        assertThat(ann.world().get(line, Track.class).from().x()).isEqualTo(0.124);
    }

    @Test
    void editDependsOnWhatItNamesAndOnNothingElse() {
        open(Railway.GAME);
        Entity doomed = room.spawn(track(1));
        room.settle();
        Function<Consumer<EditTx>, CompletableFuture<Void>> having =
                read -> ann.edit(read.andThen(tx -> tx.spawn(new Label("sign"))));
        var onEnds = having.apply(tx -> tx.dependOn(line, Track.class, "from", "to.x"));
        var onSpeed = having.apply(tx -> tx.dependOn(line, Track.class, "speed"));
        var onAll = having.apply(tx -> tx.dependOn(line, Track.class));
        var onAbsence = having.apply(tx -> tx.dependOn(line, Motion.class));
        var onExistence = having.apply(tx -> tx.dependOn(doomed));
        assertThat(ann.unconfirmed(line)).isFalse();
        bob.edit(speed(line, 90).andThen(tx -> tx.despawn(doomed)));
        room.run(tx -> tx.set(line, new Motion(0)));

        ann.await(onEnds);
        assertThat(conflictOf(ann, onSpeed)).isEqualTo(new Conflict(line, "Track", "speed"));
        assertThat(conflictOf(ann, onAll)).isEqualTo(new Conflict(line, "Track", "speed"));
        assertThat(conflictOf(ann, onAbsence)).isEqualTo(new Conflict(line, "Motion", ""));
        assertThat(conflictOf(ann, onExistence)).isEqualTo(new Conflict(doomed, "", ""));
        assertThat(room.world().entities(Label.class)).hasSize(1);
    }

    @Test
    void editsThatBuildOnARefusedOneFallWithItAndNeverDangle() {
        open(Railway.withSpeedLimit(100));
        ann.onUpdate(diff -> ann.world()
                .each(
                        Signal.class,
                        (entity, signal) ->
                                assertThat(ann.world().exists(signal.track())).isTrue()));
        Entity branch = place(ann, track(300));
        room.tick(2);
        var slowed = ann.edit(speed(branch, 50));
        var signalled = ann.edit(tx -> tx.spawn(new Signal(branch)));
        var apart = ann.edit(speed(line, 60));

        assertThat(conflictOf(ann, slowed)).isEqualTo(new Conflict(branch, "", ""));
        assertThat(conflictOf(ann, signalled)).isEqualTo(new Conflict(branch, "", ""));
        ann.await(apart);
        assertThat(ann.world().entities()).containsExactly(line);
    }

    @Test
    void gameAllowsADespawnByRemovingWhatIsNotEditable() {
        open(Railway.checkedBy((tx, player, diff) -> diff.each(Train.class, (train, before, after) -> {
            if (before == null) {
                tx.set(train, new Motion(0));
            } else if (after == null && tx.get(train, Motion.class).along() == 0) {
                tx.remove(train, Motion.class);
            }
        })));
        Entity parked = place(bob, new Train(3));
        Entity running = place(bob, new Train(4));
        room.settle();
        room.run(tx -> tx.set(running, new Motion(5)));

        assertThat(refusalOf(bob, bob.edit(tx -> tx.despawn(running))).reason()).contains("more to it");
        bob.await(bob.edit(tx -> tx.despawn(parked)));
        assertThat(room.world().entities()).containsExactly(line, running);

        bob.await(bob.undo());
        assertThat(bob.world().get(parked, Motion.class)).isEqualTo(new Motion(0));
    }

    @Test
    void avatarIsNotAnEditorsToDespawn() {
        open(Railway.GAME.toBuilder()
                .onFirstJoin((tx, player) -> tx.spawnAvatar(player, new Label("someone")))
                .build());
        room.settle();

        assertThat(refusalOf(bob, bob.edit(tx -> tx.despawn(ann.avatar()))).reason())
                .contains("more to it");
        assertThat(bob.world().exists(ann.avatar())).isTrue();
    }

    @Test
    void hiddenComponentIsRefusedAlikeWhetherOrNotItIsThere() {
        open(Railway.GAME);
        Entity bare = room.spawn(track(1));
        room.run(tx -> {
            tx.setHolder(line, bob.player());
            tx.set(line, new Plan("secret"));
        });
        room.settle();

        for (Entity entity : List.of(line, bare)) {
            assertThat(conflictOf(ann, ann.edit(tx -> tx.set(entity, new Plan("secret")))))
                    .isEqualTo(new Conflict(entity, "Plan", ""));
        }
        bob.await(bob.edit(tx -> tx.set(line, new Plan("changed"))));
        assertThat(room.world().get(line, Plan.class).text()).isEqualTo("changed");
    }

    @Test
    void entityThatHasLeftSightCannotBeEdited() {
        open(Railway.GAME);
        var edit = ann.edit(speed(line, 90));
        room.run(tx -> tx.setZone(line, "elsewhere"));

        assertThat(conflictOf(ann, edit)).isEqualTo(new Conflict(line, "", ""));
    }

    @Named("Track")
    record OldTrack(Point from, Point to) {}

    @Test
    void olderClientCannotEraseAFieldThatItLacks() {
        open(Railway.GAME);
        TestClient old = room.join(
                "old",
                Link.PERFECT,
                Game.named("railway")
                        .component(OldTrack.class, c -> c.editable())
                        .build());

        old.await(old.edit(tx -> {
            tx.dependOn(line, OldTrack.class);
            tx.set(line, new OldTrack(new Point(1, 1), new Point(2, 2)));
        }));

        assertThat(room.world().get(line, Track.class)).isEqualTo(new Track(new Point(1, 1), new Point(2, 2), 80));
        assertThat(conflictOf(old, old.edit(tx -> tx.despawn(line)))).isEqualTo(new Conflict(line, "Track", "speed"));
    }

    record Span(int least, int most) {
        Span {
            if (least > most) {
                throw new IllegalArgumentException("inside out");
            }
        }
    }

    @Test
    void mergeThatTheConstructorTurnsDownIsRefused() {
        open(Railway.GAME.toBuilder().component(Span.class, c -> c.editable()).build());
        Entity span = room.spawn(new Span(0, 10));
        room.settle();
        var late = ann.edit(tx -> tx.set(span, new Span(8, 10)));
        bob.edit(tx -> tx.set(span, new Span(0, 2)));

        assertThat(refusalOf(ann, late).kind()).isEqualTo(Refusal.Kind.INVALID);
        assertThat(ann.world().get(span, Span.class)).isEqualTo(new Span(0, 2));
    }

    @Test
    void removingTheLastComponentDespawns() {
        open(Railway.GAME);
        bob.await(bob.edit(tx -> tx.remove(line, Track.class)));

        assertThat(room.world().exists(line)).isFalse();
    }

    @Test
    void misuseThrowsAndLeavesNoTrace() {
        open(Railway.GAME);
        Map<String, Consumer<EditTx>> mistakes = Map.of(
                "Motion is not editable", tx -> tx.set(line, new Motion(1)),
                "do the rest in onEdit", tx -> tx.setZone(line, "yard"),
                "to the world entity", tx -> tx.set(Entity.WORLD, new Label("all")),
                "cannot use tx.kick", tx -> tx.kick(bob.player(), "go"),
                "no field named sped", tx -> tx.dependOn(line, Track.class, "sped"),
                "inside another", tx -> bob.edit(speed(line, 1)),
                "Track.speed", speed(line, 401));

        mistakes.forEach((words, mistake) -> assertThatThrownBy(
                        () -> bob.edit(speed(line, 5).andThen(mistake)))
                .hasMessageContaining(words));
        assertThat(bob.world().get(line, Track.class)).isEqualTo(track(80));
        assertThat(bob.canUndo()).isFalse();
    }

    @Test
    void spectatorCannotEdit() {
        open(Railway.GAME.toBuilder().capacity(4, 1).build());
        TestClient eve = room.spectate("eve");

        assertThat(refusalOf(eve, eve.edit(speed(line, 1))).reason()).isEqualTo("a spectator cannot edit");
    }

    @Test
    void worksWithNoNetwork() {
        try (Client alone = Client.local(Railway.withSpeedLimit(100))) {
            Entity own = place(alone, track(10));
            assertThat(refusalOf(alone, alone.edit(speed(own, 200))).reason()).isEqualTo("too fast");
            alone.await(alone.undo());
            assertThat(alone.replica().exists(own)).isFalse();
            alone.await(alone.redo());
            assertThat(alone.replica().get(own, Track.class)).isEqualTo(track(10));
        }
    }
}
