package dev.sameworld.testkit;

import static dev.sameworld.testkit.Field.turnedAway;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Disconnected;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.GameBuilder;
import dev.sameworld.Named;
import dev.sameworld.Refusal;
import dev.sameworld.Request;
import dev.sameworld.Shape;
import dev.sameworld.Step;
import dev.sameworld.Tx;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Two versions of one game, each as server and as client. */
@SuppressWarnings("SameNameButDifferent")
class VersionsTest {
    static final class Old {
        enum Kind {
            SHEEP,
            COW
        }

        record Animal(@Step(0.5) double x, Kind kind, Optional<Kind> mate, Set<Kind> fears) {}

        record Breed(Kind kind) {}

        record Call(String sound) {}
    }

    static final class New {
        enum Kind {
            WOLF,
            COW,
            SHEEP
        }

        record Animal(
                int age,
                Set<Kind> fears,
                Optional<Kind> mate,
                Kind kind,
                @Step(0.01) double x) {}

        record Collar(String tag) {}

        record Breed(Kind kind, int litter) {}

        record Shear() {}

        record Call(String sound, int volume) {}

        record Howl() {}

        record Whistle(boolean loud) {}
    }

    private final List<Object> handled = new ArrayList<>();
    private final Game oldGame = Game.named("farm")
            .component(Old.Animal.class)
            .command(Old.Breed.class, (tx, player, breed) -> handled.add(breed))
            .event(Old.Call.class)
            .build();
    private final Game newGame = Game.named("farm")
            .component(New.Collar.class)
            .component(New.Animal.class)
            .command(New.Shear.class, (tx, player, shear) -> {})
            .command(New.Breed.class, (tx, player, breed) -> handled.add(breed))
            .input(New.Whistle.class)
            .event(New.Howl.class)
            .event(New.Call.class)
            .build();

    @Test
    void oldClientPlaysOnANewServer() {
        TestRoom room = TestRoom.of(newGame);
        TestClient ann = room.join("ann", Link.PERFECT, oldGame);
        List<Old.Call> heard = Field.record(ann, Old.Call.class);
        Entity cow = room.spawn(new New.Collar("a"), new New.Animal(1, Set.of(), Optional.empty(), New.Kind.SHEEP, 0));
        room.settle();

        room.run(tx -> {
            tx.set(cow, new New.Collar("b"));
            tx.set(
                    cow,
                    new New.Animal(
                            2, Set.of(New.Kind.WOLF, New.Kind.SHEEP), Optional.of(New.Kind.WOLF), New.Kind.COW, 1.23));
            tx.emit(new New.Howl());
            tx.emit(new New.Call("moo", 11));
        });
        ann.await(ann.send(new Old.Breed(Old.Kind.SHEEP)));

        assertThat(ann.replica().get(cow, Old.Animal.class))
                .isEqualTo(new Old.Animal(1.23, Old.Kind.COW, Optional.empty(), Set.of(Old.Kind.SHEEP)));
        assertThat(heard).containsExactly(new Old.Call("moo"));
        assertThat(handled).containsExactly(new New.Breed(New.Kind.SHEEP, 0));
    }

    @Test
    void newClientPlaysOnAnOldServer() {
        TestRoom room = TestRoom.of(oldGame);
        Entity cow = room.spawn(new Old.Animal(1.23, Old.Kind.COW, Optional.of(Old.Kind.SHEEP), Set.of()));
        TestClient ann = room.join("ann", Link.PERFECT, newGame);

        ann.input(new New.Whistle(true));
        ann.await(ann.send(new New.Breed(New.Kind.SHEEP, 4)));

        assertThat(ann.replica().get(cow, New.Animal.class))
                .isEqualTo(new New.Animal(0, Set.of(), Optional.of(New.Kind.SHEEP), New.Kind.COW, 1));
        assertThat(ann.replica().has(cow, New.Collar.class)).isFalse();
        assertThat(handled).containsExactly(new Old.Breed(Old.Kind.SHEEP));
        assertThat(Field.refusalOf(ann, new New.Shear()).kind()).isEqualTo(Refusal.Kind.UNSUPPORTED);
        assertThat(Field.refusalOf(ann, new New.Breed(New.Kind.WOLF, 1)))
                .hasMessage("Breed.kind is WOLF, which the server does not know");
    }

    @Test
    void anyOtherDifferenceIsRefusedWithTheTypeAndField() {
        @Named("Animal")
        record Retyped(String x) {}
        @Named("Call")
        record Renamed(String noise) {}
        @Named("Breed")
        record Answered(Old.Kind kind) implements Request<Entity> {}
        TestRoom room = TestRoom.of(oldGame);
        Function<GameBuilder, Disconnected> join =
                game -> turnedAway(() -> room.join("ann", Link.PERFECT, game.build()));

        assertThat(join.apply(Game.named("farm").component(Retyped.class)))
                .returns(Disconnected.Reason.INCOMPATIBLE, Disconnected::reason)
                .hasMessage("Animal.x is a string of at most 4096 characters here, and a double on the server");
        assertThat(join.apply(Game.named("farm").event(Renamed.class)))
                .hasMessage("Call has noise here, and sound on the server");
        assertThat(join.apply(Game.named("farm").request(Answered.class, Entity.class)))
                .hasMessage("Breed has a result on one side only");
        assertThat(join.apply(Game.named("zoo"))).hasMessage("the address is of the game farm, not zoo");
        assertThat(room.compute(Tx::players)).isEmpty();
    }

    @Test
    void gameMayAnswerThatAnUpdateIsRequired() {
        Game server = newGame.toBuilder()
                .version("2.1")
                .acceptVersions(version -> version.startsWith("2."))
                .build();
        TestRoom room = TestRoom.of(server);

        assertThat(turnedAway(() -> room.join(
                        "ann", Link.PERFECT, oldGame.toBuilder().version("1.9").build())))
                .returns(Disconnected.Reason.UPDATE_REQUIRED, Disconnected::reason)
                .hasMessage("update required: the server runs version 2.1");
        assertThat(room.join(
                                "ann",
                                Link.PERFECT,
                                oldGame.toBuilder().version("2.0").build())
                        .connected())
                .isTrue();
    }

    @Test
    void classWithAShapeWorksAsARecordDoesAndCannotBeChangedFromOutside() {
        class Vector {
            double x;

            Vector(double x) {
                this.x = x;
            }
        }
        Shape<Vector> shape = Shape.builder(Vector.class, "Animal")
                .field("x", Shape.DOUBLE.step(0.5), vector -> vector.x)
                .build(fields -> new Vector(fields.get("x")));
        TestRoom room = TestRoom.of(
                Game.named("farm").shape(shape).component(Vector.class).build());
        Vector given = new Vector(2);
        Entity cow = room.spawn(given);

        given.x = 7;
        room.world().get(cow, Vector.class).x = 8;

        assertThat(room.join("ann").world().get(cow, Vector.class).x).isEqualTo(2);
        assertThat(room.join("bob", Link.PERFECT, oldGame)
                        .world()
                        .get(cow, Old.Animal.class)
                        .x())
                .isEqualTo(2);
    }
}
