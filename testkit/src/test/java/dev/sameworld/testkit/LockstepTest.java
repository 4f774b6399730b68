package dev.sameworld.testkit;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Drift;
import dev.sameworld.EditTx;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Limits;
import dev.sameworld.Place;
import dev.sameworld.Simulation;
import dev.sameworld.Tx;
import dev.sameworld.World;
import dev.sameworld.client.Simulator;
import dev.sameworld.testkit.Yard.AddWagon;
import dev.sameworld.testkit.Yard.Livery;
import dev.sameworld.testkit.Yard.Loop;
import dev.sameworld.testkit.Yard.Parcel;
import dev.sameworld.testkit.Yard.SetSpeed;
import dev.sameworld.testkit.Yard.Slow;
import dev.sameworld.testkit.Yard.Wagon;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Simulating clients edit at random on bad links, and only ever hold a world that the room has held. {@code -Dseeds} runs more. */
@SuppressWarnings("FutureReturnValueIgnored")
class LockstepTest {
    record Lamp(float x, float y, int neighbours) {}

    private static final int ROUNDS = 120;
    private static final List<String> ZONES = List.of("", "", "shed");

    private final Set<Map<String, Object>> history = new HashSet<>();
    private final List<TestClient> simulators = new ArrayList<>();
    private final Set<TestClient> corrupted = new HashSet<>();
    private final List<Drift> falseAlarms = new ArrayList<>();
    private Random random;
    private TestRoom room;
    private boolean restless = true;
    private List<Entity> lastingLoops;

    static LongStream seeds() {
        return LongStream.range(Long.getLong("firstSeed", 0), Long.getLong("seeds", 4));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void clientsAgreeWithTheRoomBitForBit(long seed) {
        random = new Random(seed);
        int sendRate = pick(List.of(20, 10, 4));
        room = TestRoom.builder(simulating(editable(Yard.GAME, sendRate), seed % 4 == 1))
                .seed(seed)
                .limits(Limits.DEFAULT.withClientBytesPerSecond(random.nextBoolean() ? 6000 : 1 << 20))
                .open();
        lastingLoops = Yard.fill(room, 8).world().entities(Loop.class);
        TestClient viewer = room.join("viewer", link(), editable(Yard.VIEWER, sendRate));
        for (int round = 0; round < ROUNDS; round++) {
            if (round % 15 == 0 && simulators.size() < 3) {
                join();
            }
            act(random.nextInt(8) == 0 ? viewer : pick(simulators));
            room.run(this::meddle);
            if (random.nextInt(4) == 0) {
                trouble(pick(simulators), seed % 3 == 0);
            }
            pass(random.nextInt(6));
        }

        restless = false;
        simulators.forEach(LockstepTest::heal);
        room.settle();
        // Long enough for a last corruption to be found and repaired, and for any streaming to end.
        pass(20 * (corrupted.isEmpty() ? 3 : 30));
        room.run(tx -> tx.setSpeed(0));
        room.settle();

        assertThat(falseAlarms).isEmpty();
        for (TestClient client : simulators) {
            assertThat(client.simulator().state()).isEqualTo(Simulator.State.IN_STEP);
            assertThat(state(client.replica())).isEqualTo(state(room.world()));
            assertThat(state(client.world())).isEqualTo(state(room.world()));
            assertThat(client.replica().entities()).isSubsetOf(room.world().entities());
            assertThat(client.replica().entities()).containsAll(room.world().entities(Parcel.class));
        }
        assertThat(viewer.simulator().state()).isEqualTo(Simulator.State.VIEWING);
        assertThat(viewer.replica().entities(Loop.class))
                .isNotEmpty()
                .allSatisfy(loop -> assertThat(viewer.world().get(loop, Loop.class))
                        .isEqualTo(room.world().get(loop, Loop.class)));
    }

    private static Game editable(Game yard, int sendRate) {
        return yard.toBuilder()
                .sendRate(sendRate)
                .saved()
                .component(Loop.class, c -> c.editable().checkedEvery(ofSeconds(2)))
                .component(Livery.class, c -> c.editable())
                .component(Parcel.class, c -> c.checkedEvery(ofSeconds(2)))
                .component(Lamp.class, c -> c.location().editable())
                .predicted(Slow.class)
                .build();
    }

    private Game simulating(Game game, boolean diagnosed) {
        return game.toBuilder()
                .simulated(
                        "shine", LockstepTest::shine, s -> s.writes(Lamp.class).every(7))
                .simulation(options -> (diagnosed ? options.diagnosed() : options).resyncAfter(ofSeconds(2)))
                .roomObject(World.class, world -> world, (world, diff) -> history.add(state(world)))
                .build();
    }

    private static void shine(Simulation sim) {
        sim.each(
                Lamp.class,
                (entity, lamp) -> sim.set(
                        entity,
                        new Lamp(
                                lamp.x(),
                                lamp.y(),
                                sim.near(sim.place(entity), 40).size()
                                        + sim.near(Place.of(0, 0), 60).size())));
    }

    private static Map<String, Object> state(World world) {
        Map<String, Object> state = Yard.state(world);
        world.each(Lamp.class, (entity, lamp) -> state.put("Lamp" + entity.id(), List.of(lamp, world.place(entity))));
        return state;
    }

    private void join() {
        TestClient client = room.join("player" + simulators.size(), link());
        client.simulator().onDrift(drift -> {
            if (!corrupted.contains(client)) {
                falseAlarms.add(drift);
            }
            if (restless) {
                client.edit(this::edit);
            }
        });
        // A callback may act in the middle of a frame's steps.
        client.onAdded(Parcel.class, (entity, parcel) -> {
            if (restless && parcel.weight() < 3) {
                act(client);
            }
        });
        simulators.add(client);
    }

    private void pass(int ticks) {
        for (int tick = 0; tick < ticks; tick++) {
            room.tick(1);
            for (TestClient client : simulators) {
                assertThat(client.disconnection()).isEmpty();
                if (!corrupted.contains(client)) {
                    assertThat(client.simulator().state()).isEqualTo(Simulator.State.IN_STEP);
                    assertThat(history.contains(state(client.replica())))
                            .as(
                                    "the room had this world at step %d",
                                    client.replica().step())
                            .isTrue();
                }
            }
        }
    }

    private void act(TestClient client) {

        switch (random.nextInt(10)) {
            case 0 -> client.send(new SetSpeed(pick(List.of(0, 1, 1, 3, 10))));
            case 1 -> client.send(new Slow(pick(lastingLoops), random.nextFloat()));
            case 2 -> with(client.world(), Loop.class, loop -> client.send(new AddWagon(loop)));
            case 3, 4 -> client.undo();
            case 5 -> client.redo();
            default -> client.edit(this::edit);
        }
    }

    private void edit(EditTx tx) {
        for (int left = 1 + random.nextInt(3); left > 0; left--) {
            switch (random.nextInt(6)) {
                case 0 -> tx.spawn(new Loop(1 + random.nextDouble() * 99, 9), new Livery("green"));
                case 1 -> tx.spawn(new Lamp(random.nextFloat() * 99, random.nextFloat() * 99, 0));
                case 2 -> with(tx, Lamp.class, tx::despawn);
                case 3 -> with(tx, Loop.class, loop -> tx.set(loop, new Loop(1 + random.nextDouble() * 99, 5)));
                case 4 -> with(tx, Parcel.class, parcel -> tx.set(parcel, new Livery("brown")));
                default -> with(tx, Livery.class, entity -> tx.remove(entity, Livery.class));
            }
        }
    }

    /** Moves entities between the view and the simulation, and now and then makes a change that has to go in parts. */
    private void meddle(Tx tx) {
        switch (random.nextInt(24)) {
            case 0 -> tx.setZone(tx.spawn(new Livery("grey")), pick(ZONES));
            case 1 ->
                with(tx, Livery.class, entity -> tx.setZone(entity, tx.has(entity, Loop.class) ? "" : pick(ZONES)));
            case 2 -> with(tx, Lamp.class, lamp -> tx.setZone(lamp, pick(ZONES)));
            case 3 -> with(tx, Lamp.class, lamp -> tx.set(lamp, new Livery("white")));
            case 4 -> with(tx, Lamp.class, lamp -> tx.remove(lamp, Lamp.class));
            case 5 -> with(tx, Wagon.class, tx::despawn);
            case 6 -> with(tx, Parcel.class, tx::despawn);
            case 7 ->
                with(tx, Wagon.class, entity -> {
                    Wagon was = tx.get(entity, Wagon.class);
                    List<Integer> cargo = random.ints(300).boxed().toList();
                    tx.set(entity, new Wagon(was.loop(), was.ahead(), was.at(), was.speed(), cargo));
                });
            default -> {}
        }
    }

    private void trouble(TestClient client, boolean mayCorrupt) {
        switch (random.nextInt(12)) {
            case 0, 1 -> client.stall(ofMillis(random.nextInt(1500)));
            case 2 -> client.cut();
            case 3 -> client.pause();
            case 4 -> client.setLink(link());
            case 5, 6 -> {
                if (mayCorrupt && simulators.indexOf(client) != 1) {
                    corrupt(client);
                }
            }
            case 7 -> {
                if (random.nextInt(4) == 0) {
                    room.crash();
                    room.start();
                }
            }
            default -> heal(client);
        }
    }

    private void corrupt(TestClient client) {
        with(client.replica(), Wagon.class, entity -> {
            Wagon was = client.replica().get(entity, Wagon.class);
            corrupted.add(client);
            client.simulator().corrupt(entity, new Wagon(was.loop(), was.ahead(), was.at() + 1, 0, List.of()));
        });
    }

    private static void heal(TestClient client) {
        client.mend();
        client.resume();
    }

    private Link link() {
        Link link = Link.delay(ofMillis(random.nextInt(300))).withJitter(ofMillis(random.nextInt(40)));
        return random.nextInt(3) == 0 ? link.withBandwidth(4000) : link;
    }

    private void with(World world, Class<?> type, Consumer<Entity> action) {
        List<Entity> all = world.entities(type);
        if (!all.isEmpty()) {
            action.accept(pick(all));
        }
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
