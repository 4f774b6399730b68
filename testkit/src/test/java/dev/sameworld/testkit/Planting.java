package dev.sameworld.testkit;

import static org.assertj.core.api.Assertions.catchThrowable;

import dev.sameworld.Audience;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Owner;
import dev.sameworld.client.Client;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.room.RoomProbe;
import dev.sameworld.internal.world.WorldState;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Shows that a check of the fault simulator can fail. A bug is planted by changing a running server's or client's state behind its
 * back, and the same seed must pass without it.
 */
@SuppressWarnings("FutureReturnValueIgnored")
final class Planting {
    private static final int SEEDS = 20;

    record Position(float x, float y) {}

    record Purse(int coins) {}

    record Sign(int number) {}

    record Ball(int turns) {}

    record Wheel(double angle) {}

    record Earn(int serial) {}

    record Kick(int serial, Entity ball) {}

    record Cheer() {}

    static final Game GAME = Game.named("planted")
            .tickRate(10)
            .saved()
            .hosted()
            .dropGrace(Duration.ofSeconds(1))
            .component(Position.class, c -> c.location())
            .component(Purse.class, c -> c.audience(Audience.HOLDER))
            .component(Sign.class)
            .component(Ball.class, c -> c.writtenByOwner())
            .component(Wheel.class)
            .grid("land", g -> g.tiles(4, 4).visibleWithin(1))
            .event(Cheer.class)
            .onCreate(tx -> {
                tx.spawn(new Sign(0));
                tx.spawn(new Wheel(0));
                tx.setOwner(tx.spawn(new Ball(0)), Owner.HOST);
            })
            .onFirstJoin((tx, player) -> tx.spawnAvatar(player, new Position(0, 0), new Purse(0)))
            .command(Earn.class, (tx, player, earn) -> tx.set(tx.avatar(player), new Purse(earn.serial())))
            .command(Kick.class, (tx, player, kick) -> tx.set(kick.ball(), new Ball(kick.serial())))
            .atOwner(Kick.class, "ball")
            .ownerSystem(
                    "roll", 1, Ball.class, (tx, ball) -> tx.update(ball, Ball.class, it -> new Ball(it.turns() + 1)))
            .simulated(
                    "turn",
                    sim -> sim.each(Wheel.class, (entity, wheel) -> sim.set(entity, new Wheel(wheel.angle() + 0.1))),
                    s -> s.writes(Wheel.class))
            .build();

    private Planting() {}

    static FaultSimulator with(Game game, BiConsumer<Client, Random> players, Fault... faults) {
        EnumSet<Fault> others = EnumSet.allOf(Fault.class);
        List.of(faults).forEach(others::remove);
        return FaultSimulator.of(game).players(players).without(others.toArray(Fault[]::new));
    }

    static FaultSimulator earning(Fault... faults) {
        return with(GAME, (client, random) -> client.send(new Earn(random.nextInt())), faults);
    }

    static FaultSimulator kicking(Fault... faults) {
        return with(
                GAME,
                (client, random) -> client.world()
                        .entities(Ball.class)
                        .forEach(ball -> client.send(new Kick(random.nextInt(1_000_000), ball))),
                faults);
    }

    /** The message of the first seed that finds the bug. */
    static String find(FaultSimulator simulator, Consumer<Trial> plant) {
        for (long seed = 1; seed <= SEEDS; seed++) {
            Trial trial = new Trial(simulator, seed, null);
            plant.accept(trial);
            Throwable failure = catchThrowable(trial::run);
            if (failure != null) {
                simulator.run(seed);
                return failure.getMessage().lines().findFirst().orElseThrow();
            }
        }
        throw new AssertionError("no seed finds the bug");
    }

    static Consumer<Trial> afterEachTick(BiConsumer<Trial, RoomProbe> bug) {
        return trial -> trial.stage.afterTick = trial.stage.afterTick.andThen(room -> {
            if (room.playing()) {
                bug.accept(trial, new RoomProbe(room));
            }
        });
    }

    static Consumer<Trial> afterTick(long tick, BiConsumer<Trial, RoomProbe> bug) {
        return afterEachTick((trial, room) -> {
            if (room.world().tick() == tick) {
                bug.accept(trial, room);
            }
        });
    }

    static ComponentType column(WorldState world, Class<?> type) {
        return world.components().of(type);
    }

    static long first(WorldState world, Class<?> type) {
        return world.column(column(world, type)).after(0);
    }
}
