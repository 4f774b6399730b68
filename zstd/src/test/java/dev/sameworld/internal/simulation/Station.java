package dev.sameworld.internal.simulation;

import dev.sameworld.Game;
import dev.sameworld.Simulation;
import dev.sameworld.SimulationOptions;
import dev.sameworld.Tx;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** A streamed game with two shapes of large value. Each changes, and is sent, in every tick. */
final class Station {
    record Passenger(long id, int from, int to, long bookedAt, double fare) {}

    record Waiting(List<Passenger> rows) {}

    record Car(int model, double mass, double length, int seats, long serial) {}

    record Train(double x, double y, double along, double speed, double power, long clock, List<Car> cars) {}

    static final Game GAME = Game.named("station")
            .component(Waiting.class, c -> c.checkedEvery(Duration.ofMillis(50)))
            .component(Train.class, c -> c.checkedEvery(Duration.ofMillis(50)))
            .simulation(SimulationOptions::streamed)
            .simulated("queue", Station::queue, s -> s.writes(Waiting.class))
            .simulated("drive", Station::drive, s -> s.writes(Train.class))
            .build();

    private Station() {}

    static void addPassengers(Tx tx, int count) {
        Random random = new Random(1);
        tx.spawn(new Waiting(
                Stream.generate(() -> passenger(random)).limit(count).toList()));
    }

    static void addTrain(Tx tx) {
        Random random = new Random(1);
        List<Car> cars = Stream.generate(() ->
                        new Car(random.nextInt(50), random.nextDouble(), random.nextDouble(), 80, random.nextLong()))
                .limit(36)
                .toList();
        tx.spawn(new Train(0, 0, 0, 0, 0, 0, cars));
    }

    private static Passenger passenger(Random random) {
        return new Passenger(
                random.nextInt(1 << 30),
                random.nextInt(500),
                random.nextInt(500),
                random.nextInt(1 << 24),
                random.nextDouble() * 90);
    }

    /** A fiftieth board and as many arrive, and a tenth move to another place in the queue. */
    private static void queue(Simulation sim) {
        Random random = sim.random();
        sim.each(Waiting.class, (entity, waiting) -> {
            List<Passenger> rows = new ArrayList<>(waiting.rows());
            for (int i = 0; i < rows.size() / 50; i++) {
                rows.remove(0);
                rows.add(passenger(random));
            }
            for (int i = 0; i < rows.size() / 10; i++) {
                Passenger moving = rows.remove(random.nextInt(rows.size()));
                rows.add(random.nextInt(rows.size()), moving);
            }
            sim.set(entity, new Waiting(rows));
        });
    }

    private static void drive(Simulation sim) {
        Random random = sim.random();
        sim.each(
                Train.class,
                (entity, train) -> sim.set(
                        entity,
                        new Train(
                                train.x() + random.nextDouble(),
                                train.y() + random.nextDouble(),
                                train.along() + random.nextDouble(),
                                random.nextDouble(),
                                random.nextDouble(),
                                sim.step(),
                                train.cars())));
    }
}
