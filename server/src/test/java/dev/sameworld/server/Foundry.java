package dev.sameworld.server;

import dev.sameworld.Angle;
import dev.sameworld.Bytes;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Player;
import dev.sameworld.Range;
import dev.sameworld.Simulation;
import dev.sameworld.Step;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.DoubleStream;

/** A simulation with every kind of field, draw, function and search. Each result goes into a running sum, so no difference fades. */
final class Foundry {
    enum Metal {
        IRON,
        TIN,
        LEAD
    }

    record Spot(
            @Step(0.01) float x, @Step(0.01) float y, @Angle float facing) {}

    record Mark(String text, @Angle(degrees = true) double tilt) {}

    record Ingot(
            boolean hot,
            byte grade,
            short batch,
            @Range(min = 0, max = 99) int purity,
            long serial,
            float weight,
            double heat,
            Metal metal,
            Bytes stamp,
            Entity nearest,
            Player smith,
            Optional<Mark> mark,
            List<Double> readings,
            Set<Metal> alloy,
            Map<String, Integer> stock) {
        Ingot {
            // These take an order that differs from one JVM to the next.
            alloy = Set.copyOf(alloy);
            stock = Map.copyOf(stock);
        }
    }

    record Sums(long draws, long functions, long searches) {}

    /** While it is on, a system writes which JDK it runs on. */
    record Planted(boolean on, int jdk) {}

    record Start() {}

    record Plant() {}

    private static final Duration OFTEN = Duration.ofMillis(50);

    static final Game GAME = Game.named("foundry")
            .tickRate(60)
            .component(Spot.class, c -> c.location().checkedEvery(OFTEN))
            .component(Ingot.class, c -> c.checkedEvery(OFTEN))
            .singleton(new Sums(0, 0, 0), c -> c.checkedEvery(OFTEN))
            .singleton(new Planted(false, 0), c -> c.checkedEvery(OFTEN))
            .simulated("cast", Foundry::cast, s -> s.writes(Spot.class, Ingot.class))
            .simulated(
                    "sum", Foundry::sum, s -> s.reads(Spot.class, Ingot.class).writes(Sums.class))
            .simulated("tell", Foundry::tell, s -> s.writes(Planted.class))
            .command(Start.class, (tx, player, start) -> tx.setSpeed(20))
            .command(Plant.class, (tx, player, plant) -> tx.setSingleton(new Planted(true, 0)))
            .build();

    private Foundry() {}

    /** Serves until its input ends, so that it cannot outlive a test. */
    public static void main(String[] args) throws IOException {
        try (Server server = Server.of(GAME).host("127.0.0.1").port(0).start()) {
            System.out.println(server.url(GAME, "floor"));
            System.in.readAllBytes();
        }
    }

    private static void cast(Simulation sim) {
        Random random = sim.random();
        List<Entity> all = sim.entities(Ingot.class);
        if (all.size() >= 40) {
            sim.despawn(all.get(random.nextInt(all.size())));
        }
        byte[] stamp = new byte[random.nextInt(9)];
        random.nextBytes(stamp);
        Metal metal = Metal.values()[random.nextInt(3)];
        sim.spawn(
                new Spot(random.nextFloat(-40, 40), random.nextFloat(40), random.nextFloat(-9, 9)),
                new Ingot(
                        random.nextBoolean(),
                        (byte) random.nextInt(),
                        (short) random.nextInt(),
                        random.nextInt(100),
                        random.nextLong(),
                        random.nextFloat(),
                        random.nextGaussian(),
                        metal,
                        Bytes.copyOf(stamp),
                        all.isEmpty() ? Entity.NONE : all.get(0),
                        new Player(random.nextLong(1, 1L << 52)),
                        Optional.of(new Mark("鉄🔥" + sim.step(), random.nextDouble(720)))
                                .filter(mark -> mark.tilt() > 100),
                        List.of(-0.0, Double.MIN_VALUE, random.nextExponential()),
                        metal == Metal.IRON ? Set.of() : Set.of(metal, Metal.IRON),
                        Map.of("coal", random.nextInt(), "ore", 2, "éclat", 3)));
    }

    private static void sum(Simulation sim) {
        Random random = sim.random();
        Sums sums = sim.singleton(Sums.class);
        long searches = sums.searches();
        for (Entity near : sim.near(sim.place(sim.entities(Spot.class).get(0)), 25, Ingot.class)) {
            searches = 31 * searches + near.id();
        }
        sim.setSingleton(new Sums(
                add(sums.draws(), draws(random)), add(sums.functions(), functions(random.nextDouble())), searches));
    }

    private static long add(long sum, DoubleStream numbers) {
        return numbers.mapToLong(Double::doubleToLongBits).reduce(sum, (total, bits) -> 31 * total + bits);
    }

    private static DoubleStream draws(Random random) {
        List<Integer> deck = new ArrayList<>(List.of(1, 2, 3, 4, 5, 6, 7));
        Collections.shuffle(deck, random);
        return DoubleStream.of(
                deck.hashCode(),
                random.nextInt(-2_000_000_000, 2_000_000_000),
                (double) random.nextLong(1000),
                // The JDKs' own methods round the first of these otherwise, and only the newer takes the second.
                random.nextFloat(-1.0000002f, -1),
                random.nextDouble(-1e308, 1e308),
                random.nextGaussian(1, 2),
                random.nextExponential(),
                random.ints(3).sum(),
                random.ints(3, -5, 1000).sum(),
                random.ints(0, 7).limit(3).sum(),
                (double) random.longs().limit(3).sum(),
                (double) random.longs(3, -5, 1000).sum(),
                random.doubles(3).toArray()[2],
                random.doubles(-1, 1).limit(3).toArray()[2]);
    }

    private static DoubleStream functions(double x) {
        return DoubleStream.of(
                StrictMath.sin(1e6 * x),
                StrictMath.cos(9 * x),
                StrictMath.tan(9 * x),
                StrictMath.asin(x),
                StrictMath.acos(x),
                StrictMath.atan(x),
                StrictMath.atan2(x, -0.3),
                StrictMath.sinh(x),
                StrictMath.cosh(x),
                StrictMath.tanh(x),
                StrictMath.exp(x),
                StrictMath.expm1(x),
                StrictMath.log(x),
                StrictMath.log10(x),
                StrictMath.log1p(x),
                StrictMath.pow(x, 2.7),
                StrictMath.cbrt(x),
                StrictMath.hypot(x, 3),
                Math.sqrt(x),
                Math.fma(x, x, -x),
                Math.toRadians(x),
                100 * x % 0.7);
    }

    private static void tell(Simulation sim) {
        if (sim.singleton(Planted.class).on()) {
            sim.setSingleton(new Planted(true, Runtime.version().feature()));
        }
    }
}
