package dev.sameworld.testkit;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Drift;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Simulation;
import dev.sameworld.Step;
import dev.sameworld.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Wagons that push each other round loops of track, and pick up parcels. Any difference spreads. */
final class Yard {
    record Loop(double length, float limit) {}

    record Wagon(Entity loop, Entity ahead, @Step(0.5) double at, double speed, List<Integer> cargo) {}

    record Parcel(int weight, long dueStep) {}

    record Delivered(long weight) {}

    record Livery(String colour) {}

    record SetSpeed(int speed) {}

    record Slow(Entity loop, float limit) {}

    record AddWagon(Entity loop) {}

    static final Game VIEWER = Game.named("yard")
            .component(Loop.class)
            .component(Wagon.class)
            .component(Parcel.class, c -> c.forSimulatorsOnly().checkedEvery(ofSeconds(10)))
            .component(Livery.class)
            .singleton(new Delivered(0))
            .simulation(options -> {})
            .command(SetSpeed.class, (tx, player, set) -> tx.setSpeed(set.speed()))
            .command(
                    Slow.class,
                    (tx, player, slow) ->
                            tx.update(slow.loop(), Loop.class, loop -> new Loop(loop.length(), slow.limit())))
            .command(
                    AddWagon.class,
                    (tx, player, add) ->
                            tx.spawn(new Wagon(add.loop(), Entity.NONE, 0, 0, List.of()), new Livery("red")))
            .build();

    static final Game GAME = VIEWER.toBuilder()
            .simulated("roll", Yard::roll, s -> s.reads(Loop.class).writes(Wagon.class))
            .simulated(
                    "post",
                    Yard::post,
                    s -> s.writes(Parcel.class, Delivered.class).every(4))
            .build();

    private Yard() {}

    private static void roll(Simulation sim) {
        sim.each(
                Wagon.class,
                (entity, wagon) -> sim.find(wagon.loop(), Loop.class).ifPresent(loop -> {
                    double pull =
                            sim.find(wagon.ahead(), Wagon.class).map(Wagon::at).orElse(0.0);
                    double speed =
                            Math.min(loop.limit(), wagon.speed() + StrictMath.sin(pull + wagon.at()) * 0.01 + 0.011);
                    sim.set(
                            entity,
                            new Wagon(
                                    wagon.loop(),
                                    wagon.ahead(),
                                    (wagon.at() + speed * sim.seconds()) % loop.length(),
                                    speed,
                                    wagon.cargo()));
                }));
    }

    private static void post(Simulation sim) {
        sim.spawn(
                new Parcel(sim.random().nextInt(100), sim.step() + sim.random().nextInt(200)));
        sim.each(Parcel.class, (entity, parcel) -> {
            if (parcel.dueStep() <= sim.step()) {
                sim.despawn(entity);
                sim.setSingleton(new Delivered(sim.singleton(Delivered.class).weight() + parcel.weight()));
            }
        });
    }

    /** Trains of four wagons, each on a loop of its own. */
    static TestRoom open(Game game, int wagons) {
        return fill(TestRoom.of(game), wagons);
    }

    static TestRoom fill(TestRoom room, int wagons) {
        room.run(tx -> {
            Entity loop = Entity.NONE;
            Entity ahead = Entity.NONE;
            for (int i = 0; i < wagons; i++) {
                loop = i % 4 == 0 ? tx.spawn(new Loop(100 + i, 30)) : loop;
                ahead = tx.spawn(new Wagon(loop, i % 4 == 0 ? Entity.NONE : ahead, i % 100, 0, List.of(i, i + 1)));
            }
        });
        return room;
    }

    /** Record equality compares floats by their bits. */
    static Map<String, Object> state(World world) {
        Map<String, Object> state = new TreeMap<>(Map.of("step", world.step()));
        for (Class<?> type : List.of(Loop.class, Wagon.class, Parcel.class, Delivered.class)) {
            world.each(type, (entity, value) -> state.put(type.getSimpleName() + entity.id(), value));
        }
        return state;
    }

    /** Pauses, so that everyone comes to the same step. */
    static void assertAgree(TestRoom room, TestClient... clients) {
        int speed = room.world().speed();
        room.run(tx -> tx.setSpeed(0));
        room.settle();
        for (TestClient client : clients) {
            assertThat(state(client.replica())).isEqualTo(state(room.world()));
        }
        room.run(tx -> tx.setSpeed(speed));
    }

    static List<Drift> driftOf(TestClient client) {
        List<Drift> drifts = new ArrayList<>();
        client.simulator().onDrift(drifts::add);
        return drifts;
    }

    static long bytesIn(TestRoom room, TestClient client, Duration time) {
        long before = client.bytesReceived();
        room.advance(time);
        return client.bytesReceived() - before;
    }
}
