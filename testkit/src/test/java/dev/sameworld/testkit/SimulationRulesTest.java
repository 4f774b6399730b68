package dev.sameworld.testkit;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Audience;
import dev.sameworld.Disconnected;
import dev.sameworld.Drift;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Place;
import dev.sameworld.Player;
import dev.sameworld.Simulation;
import dev.sameworld.testkit.Yard.Delivered;
import dev.sameworld.testkit.Yard.Livery;
import dev.sameworld.testkit.Yard.Loop;
import dev.sameworld.testkit.Yard.Parcel;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class SimulationRulesTest {
    record Spot(float x, float y) {}

    private static Throwable failureOf(Consumer<Simulation> rule) {
        Game game = Yard.VIEWER.toBuilder()
                .component(Spot.class, c -> c.location())
                .simulated("nosy", rule, s -> s.reads(Loop.class).writes(Parcel.class))
                .build();
        TestRoom room = Yard.fill(TestRoom.builder(game).toleratingErrors().open(), 1);
        room.tick(2);
        assertThat(room.world().entities(Parcel.class)).isEmpty();
        return room.errors().get(room.errors().size() - 1);
    }

    @Test
    void touchingWhatIsNotDeclaredThrowsAndLeavesNoTrace() {
        assertThat(failureOf(sim -> {
                    sim.spawn(new Parcel(1, 1));
                    sim.each(Livery.class, (entity, livery) -> {});
                }))
                .hasMessage("system nosy touches Livery without declaring it; add .reads(Livery.class)");
        assertThat(failureOf(sim -> sim.spawn(new Loop(1, 1)))).hasMessageContaining("add .writes(Loop.class)");
        assertThat(failureOf(sim -> sim.entities(Loop.class).forEach(loop -> sim.remove(loop, Loop.class))))
                .hasMessageContaining("add .writes(Loop.class)");
        assertThat(failureOf(sim -> sim.entities(Loop.class).forEach(sim::despawn)))
                .hasMessageContaining("add .writes(Loop.class)");
        assertThat(failureOf(sim -> sim.near(Place.of(0, 0), 5))).hasMessageContaining("add .reads(Spot.class)");
    }

    @Test
    void whatClientsDoNotAllHaveThrows() {
        List<Consumer<Simulation>> queries = List.of(
                Simulation::tick,
                Simulation::speed,
                Simulation::map,
                Simulation::host,
                Simulation::entities,
                Simulation::snapshot,
                sim -> sim.avatar(Player.NONE),
                sim -> sim.holder(Entity.WORLD),
                sim -> sim.owner(Entity.WORLD),
                sim -> sim.cell("land", 0, 0, 0),
                sim -> sim.remaining(Entity.WORLD, Loop.class));
        queries.forEach(query -> assertThat(failureOf(query)).hasMessageContaining("is not the same on every client"));
    }

    @Test
    void entityWithNoSimulatedComponentDoesNotExistForSystems() {
        List<Entity> watched = new ArrayList<>();
        Set<Boolean> answers = new HashSet<>();
        TestRoom room = TestRoom.of(Yard.GAME.toBuilder()
                .simulated("look", sim -> watched.forEach(each -> answers.add(sim.exists(each))), s -> {})
                .build());
        watched.add(room.spawn(new Livery("red")));

        room.tick(2);

        assertThat(answers).containsExactly(false);
    }

    @Test
    void searchesGoByZoneOnEveryClient() {
        Game game = Yard.VIEWER.toBuilder()
                .component(Spot.class, c -> c.location().visibleWithin(1))
                .simulated(
                        "count",
                        sim -> sim.setSingleton(
                                new Delivered(sim.near(Place.of(500, 0), 9).size())),
                        s -> s.reads(Spot.class).writes(Delivered.class))
                .build();
        TestRoom room = TestRoom.of(game);
        room.spawn(new Spot(501, 0));
        Entity indoors = room.spawn(new Spot(502, 0));
        TestClient ann = room.join("ann");

        room.run(tx -> tx.setZone(indoors, "shed"));
        room.settle();

        assertThat(ann.world().singleton(Delivered.class)).isEqualTo(new Delivered(1));
    }

    @Test
    void layeredWorldFollowsStepsWithAndWithoutLayersAndSearches() {
        Game game = Yard.VIEWER.toBuilder()
                .component(Spot.class, c -> c.location().editable())
                .simulated(
                        "slide",
                        sim -> sim.each(Spot.class, (entity, at) -> sim.set(entity, new Spot(at.x() + 10, at.y()))),
                        s -> s.writes(Spot.class))
                .build();
        TestRoom room = TestRoom.of(game);
        Entity slider = room.spawn(new Spot(0, 0));
        TestClient ann = room.join("ann", Link.delay(ofMillis(200)));

        for (int tick = 0; tick < 60; tick++) {
            if (tick % 20 == 5) {
                var unused = ann.edit(tx -> tx.spawn(new Spot(0, 900)));
                assertThat(ann.world().entities(Spot.class))
                        .hasSize(ann.replica().entities(Spot.class).size() + 1);
            }
            room.tick(1);
            assertThat(ann.world().get(slider, Spot.class))
                    .isEqualTo(ann.replica().get(slider, Spot.class));
            if (tick > 22) {
                assertThat(ann.world().near(ann.replica().place(slider), 1)).containsExactly(slider);
            }
        }

        assertThat(ann.world().entities(Spot.class))
                .hasSize(4)
                .isEqualTo(ann.replica().entities(Spot.class));
    }

    @Test
    void gameThatGivesSimulatorsWhatTheyCannotAllHaveFailsToBuild() {
        assertThatThrownBy(() -> Yard.GAME.toBuilder()
                        .component(Loop.class, c -> c.audience(Audience.HOLDER))
                        .build())
                .hasMessageStartingWith("Loop has a restricted audience");
        assertThatThrownBy(() -> Yard.GAME.toBuilder()
                        .component(Loop.class, c -> c.writtenByOwner())
                        .build())
                .hasMessageStartingWith("Loop is written by owners");
        assertThatThrownBy(() -> Yard.GAME.toBuilder()
                        .timer(Spot.class)
                        .simulated("wait", sim -> {}, s -> s.reads(Spot.class))
                        .build())
                .hasMessageStartingWith("Spot is a timer");
        assertThatThrownBy(() -> Yard.GAME.toBuilder()
                        .simulated("wait", sim -> {}, s -> s.reads(Spot.class))
                        .build())
                .hasMessageContaining("declare it with .component(Spot.class)");
        assertThatThrownBy(() -> TestRoom.of(Yard.GAME)
                        .run(tx -> tx.setAudience(tx.spawn(new Loop(1, 1)), Loop.class, Audience.NOBODY)))
                .hasMessageContaining("Loop is simulated");
    }

    @Test
    void clientWithOtherSystemsIsToldSo() {
        Game newer =
                Yard.GAME.toBuilder().simulated("extra", sim -> {}, s -> {}).build();

        assertThatThrownBy(() -> TestRoom.of(Yard.GAME).join("ann", Link.PERFECT, newer))
                .isInstanceOfSatisfying(
                        Disconnected.class, why -> assertThat(why.reason()).isEqualTo(Disconnected.Reason.INCOMPATIBLE))
                .hasMessageContaining("simulated systems");
    }

    @Test
    void systemThatThrowsDoesSoEverywhereAndTheRestGoOn() {
        Game game = Yard.GAME.toBuilder()
                .simulated(
                        "faulty",
                        sim -> {
                            sim.spawn(new Parcel(1, 0));
                            sim.setSingleton(new Delivered(100 / (sim.step() % 2)));
                        },
                        s -> s.writes(Parcel.class, Delivered.class))
                .build();
        TestRoom room = Yard.fill(TestRoom.builder(game).toleratingErrors().open(), 4);
        TestClient ann = room.join("ann");
        List<Drift> drifts = Yard.driftOf(ann);

        room.advance(ofSeconds(3));

        assertThat(room.errors()).isNotEmpty().hasOnlyElementsOfType(ArithmeticException.class);
        assertThat(drifts).isEmpty();
        Yard.assertAgree(room, ann);
    }
}
