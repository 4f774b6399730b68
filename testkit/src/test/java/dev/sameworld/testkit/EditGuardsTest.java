package dev.sameworld.testkit;

import static dev.sameworld.testkit.Railway.conflictOf;
import static dev.sameworld.testkit.Railway.place;
import static dev.sameworld.testkit.Railway.refusalOf;
import static dev.sameworld.testkit.Railway.speed;
import static dev.sameworld.testkit.Railway.track;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Bytes;
import dev.sameworld.Conflict;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Limits;
import dev.sameworld.Refusal;
import dev.sameworld.internal.game.EditCommand;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.testkit.Railway.Label;
import dev.sameworld.testkit.Railway.Motion;
import dev.sameworld.testkit.Railway.Track;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What an edit may not revive or learn, and how much it may cost the room. */
@SuppressWarnings("FutureReturnValueIgnored")
@Tag("edges")
class EditGuardsTest {
    record Page(int number, String text) {}

    /** By hand: spawns a label, and may depend on an entity that never was. */
    private static EditCommand spawn(Entity label, String map, boolean doomed) {
        BitWriter out = new BitWriter().uint(doomed ? 2 : 1);
        out.uint(label.id()).uint(5).uint(5).uint(1).uint('x');
        if (doomed) {
            out.uint(1L << 40).uint(0);
        }
        return new EditCommand(Bytes.copyOf(out.toBytes()), map, label);
    }

    private static TestRoom withSmallCommands(Game game) {
        return TestRoom.builder(game)
                .limits(Limits.DEFAULT.withMaxCommandBytes(20_000))
                .open();
    }

    @Test
    void spawnUnderAnIdThatIsNotOnesOwnDoesNotTellWhetherItIsInUse() {
        TestRoom room = TestRoom.of(Railway.GAME);
        Entity hidden = room.spawn(new Railway.Plan("secret"));
        Entity gone = room.spawn(track(0));
        room.run(tx -> tx.despawn(gone));
        TestClient ann = room.join("ann");

        for (Entity id : List.of(hidden, gone)) {
            assertThat(Field.refusalOf(ann, spawn(id, "", true)).detail(Conflict.class))
                    .contains(new Conflict(id, "", ""));
        }
    }

    @Test
    void whatWasRemovedFromOneMapCannotComeBackOnAnother() {
        TestRoom room = TestRoom.of(Railway.GAME.toBuilder()
                .map("coast", tx -> tx.spawn(new Label("x")))
                .map("hills", tx -> {})
                .build());
        Entity sign = room.world().entities().get(0);
        TestClient ann = room.join("ann");
        ann.await(ann.edit(tx -> tx.despawn(sign)));
        room.handle().changeMap("hills");
        room.settle();

        assertThat(Field.refusalOf(ann, spawn(sign, "hills", false)).detail(Conflict.class))
                .contains(new Conflict(sign, "", ""));
    }

    @Test
    void idsThatArePassedOverAreLost() {
        TestRoom room = TestRoom.of(Railway.GAME);
        TestClient ann = room.join("ann");
        long first = place(ann, track(0)).id();
        ann.await(ann.send(spawn(new Entity(first + 2), "", false)));

        assertThat(Field.refusalOf(ann, spawn(new Entity(first + 1), "", false)).reason())
                .contains("conflicts");
    }

    @Test
    void simulatorLearnsNothingOfWhatIsNotSimulatedAndOutOfView() {
        TestRoom room = TestRoom.of(Railway.GAME.toBuilder()
                .simulated("idle", sim -> {}, s -> s.reads(Track.class).writes(Motion.class))
                .build());
        List<Entity> far = List.of(room.spawn(track(0), new Label("secret")), room.spawn(track(0)));
        Entity near = room.spawn(track(0));
        room.run(tx -> far.forEach(track -> tx.setZone(track, "elsewhere")));
        TestClient ann = room.join("ann");

        for (Entity track : far) {
            assertThat(conflictOf(ann, ann.edit(speed(track, 1).andThen(tx -> tx.dependOn(track, Label.class)))))
                    .isEqualTo(new Conflict(track, "Label", ""));
            ann.await(ann.edit(speed(track, 2).andThen(tx -> tx.dependOn(track, Motion.class))));
        }
        ann.await(ann.edit(tx -> tx.set(near, new Label("here"))));
    }

    @Test
    void smallEditOfManyLargeValuesIsRefused() {
        TestRoom room = withSmallCommands(
                Game.named("book").component(Page.class, c -> c.editable()).build());
        String text = "x".repeat(4000);
        room.run(tx -> IntStream.range(0, 330).forEach(i -> tx.spawn(new Page(0, text))));
        TestClient ann = room.join("ann");
        room.settle();

        Refusal refusal =
                refusalOf(ann, ann.edit(tx -> tx.entities().forEach(page -> tx.set(page, new Page(1, text)))));
        assertThat(refusal.reason())
                .isEqualTo(
                        "the components that the edit names come to more than 1280000 bytes (maxCommandBytes is 20000)");
    }

    @Test
    void changesThatNameNoFieldCountAsTheyAreRead() {
        TestClient ann = withSmallCommands(Railway.GAME).join("ann");
        BitWriter out = new BitWriter().uint(9500);
        IntStream.range(0, 9500).forEach(i -> out.uint(2).uint(4).uint(3).uint(0));

        assertThat(Field.refusalOf(ann, new EditCommand(Bytes.copyOf(out.toBytes())))
                        .reason())
                .contains("come to more than");
    }
}
