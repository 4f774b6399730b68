package dev.sameworld.bench.versus;

import static dev.sameworld.bench.workload.Workload.CROWD_SIDE;
import static dev.sameworld.bench.workload.Workload.OPEN_WORLD_SIDE;
import static dev.sameworld.bench.workload.Workload.POSITION_STEPS;
import static dev.sameworld.bench.workload.Workload.TENFOLD_SIDE;
import static dev.sameworld.bench.workload.Workload.YAW_STEPS;

import dev.sameworld.Angle;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Range;
import dev.sameworld.Step;
import dev.sameworld.Tx;
import dev.sameworld.Viewpoint;
import dev.sameworld.World;
import dev.sameworld.bench.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/** A scenario as a Sameworld game, on the public API. */
final class Wanderers {
    static final int INPUTS_PER_SECOND = 5;

    private static final int STILL_ENTITIES = 72_000;
    private static final double STILL_MARGIN = 200;
    /** As dense as the square is. */
    private static final double STILL_SPACING = OPEN_WORLD_SIDE / 100;

    private static final int STILL_ROWS = 300;

    private static final double SMALL = CROWD_SIDE / POSITION_STEPS;
    private static final double LARGE = OPEN_WORLD_SIDE / POSITION_STEPS;
    private static final double HUGE = TENFOLD_SIDE / POSITION_STEPS;

    /** A step is part of a type, so each size of world has its own. */
    sealed interface Pose {
        double x();

        double y();

        double z();

        double yaw();
    }

    record SmallPose(
            @Step(SMALL) double x,
            @Step(SMALL) double y,
            @Step(SMALL) double z,
            @Angle(steps = YAW_STEPS) double yaw) implements Pose {}

    record LargePose(
            @Step(LARGE) double x,
            @Step(LARGE) double y,
            @Step(LARGE) double z,
            @Angle(steps = YAW_STEPS) double yaw) implements Pose {}

    record HugePose(
            @Step(HUGE) double x,
            @Step(HUGE) double y,
            @Step(HUGE) double z,
            @Angle(steps = YAW_STEPS) double yaw) implements Pose {}

    record Health(@Range(min = 0, max = 100) int hp) {}

    record Label(@Range(min = 0, max = 7) int kind, String name) {}

    record Steer(@Range(min = -1, max = 1) int direction) {
        /** Changes five times a second. */
        static Steer at(long nanos) {
            return new Steer(Math.floorMod(Math.floorDiv(nanos, 1_000_000_000 / INPUTS_PER_SECOND), 3) - 1);
        }
    }

    final Workload workload;
    final Game game;

    private final Scenario scenario;
    private final Class<? extends Pose> poseType;
    private final Entity[] entities;
    private int joined;
    private long inputsHandled;

    /** The workload moves in those ticks in which {@code due} says so. */
    Wanderers(Scenario scenario, BooleanSupplier due) {
        this.scenario = scenario;
        workload = scenario.workload();
        entities = new Entity[workload.count];
        poseType = pose(0, 0, 0, 0).getClass();
        game = Game.named("wanderers")
                .tickRate(Workload.TICK_RATE)
                .capacity(scenario.clients, 0)
                .component(poseType, c -> {
                    c.smoothed();
                    if (!scenario.seesAll()) {
                        c.location("x", "z").visibleWithin(Scenario.SIGHT_METRES);
                    }
                })
                .component(Health.class)
                .component(Label.class)
                .input(Steer.class, (tx, player, steer) -> inputsHandled++)
                .onCreate(this::populate)
                .onFirstJoin((tx, player) -> {
                    Entity followed = entities[joined++ * (workload.count / scenario.clients)];
                    if (!scenario.seesAll()) {
                        tx.setViewpoint(player, Viewpoint.following(followed));
                    }
                })
                .system("workload", tx -> {
                    if (due.getAsBoolean()) {
                        move(tx);
                    }
                })
                .build();
    }

    /** One for each player who holds an input, in each tick. */
    long inputsHandled() {
        return inputsHandled;
    }

    List<Sighting> sightings(World world) {
        List<Sighting> seen = new ArrayList<>();
        world.each(poseType, (entity, at) -> {
            Label label = world.get(entity, Label.class);
            int hp = world.get(entity, Health.class).hp();
            seen.add(new Sighting(label.name(), label.kind(), hp, at.x(), at.y(), at.z(), at.yaw()));
        });
        return seen;
    }

    private void populate(Tx tx) {
        for (int i = 0; i < workload.count; i++) {
            entities[i] =
                    tx.spawn(poseOf(i), new Health(workload.hp[i]), new Label(workload.kind[i], Workload.name(i)));
        }
        if (scenario == Scenario.STILL) {
            surround(tx);
        }
    }

    private void surround(Tx tx) {
        double centre = workload.side / 2;
        for (int cell = 0, placed = 0; placed < STILL_ENTITIES; cell++) {
            int row = cell / STILL_ROWS;
            double dx = (cell % STILL_ROWS - STILL_ROWS / 2.0) * STILL_SPACING;
            double dz = (row - STILL_ROWS / 2.0) * STILL_SPACING;
            if (Math.max(Math.abs(dx), Math.abs(dz)) >= centre + STILL_MARGIN) {
                Label label = new Label(0, Workload.name(workload.count + placed++));
                tx.spawn(pose(centre + dx, 0, centre + dz, 0), new Health(100), label);
            }
        }
    }

    private void move(Tx tx) {
        workload.tick();
        for (int i = 0; i < workload.count; i += workload.moverEvery) {
            tx.set(entities[i], poseOf(i));
        }
        for (int i : workload.hurt) {
            tx.set(entities[i], new Health(workload.hp[i]));
        }
    }

    private Pose poseOf(int i) {
        return pose(workload.x[i], workload.y[i], workload.z[i], workload.yaw[i]);
    }

    private Pose pose(double x, double y, double z, double yaw) {
        return switch (scenario) {
            case CROWD, JERKY -> new SmallPose(x, y, z, yaw);
            case OPEN_WORLD, CAPACITY, STILL -> new LargePose(x, y, z, yaw);
            case TENFOLD -> new HugePose(x, y, z, yaw);
        };
    }
}
