package dev.sameworld.recipes;

import dev.sameworld.Angle;
import dev.sameworld.Audience;
import dev.sameworld.Button;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Player;
import dev.sameworld.Range;
import dev.sameworld.Step;
import dev.sameworld.Tx;
import dev.sameworld.World;
import java.time.Duration;

/** A top-down shooter. Moving and firing show at once, and a shot hits what its player had under the cursor. */
public final class Shooter {
    public static final int TICK_RATE = 30;
    public static final int STEPS_PER_SHOT = 6;
    public static final int DAMAGE = 10;
    public static final double SPEED = 5;
    public static final double RANGE = 30;

    /** A round trip of 400 ms, and what interpolation and the queue of steps add to it. */
    public static final Duration MAX_REWIND = Duration.ofMillis(600);

    private static final double PLAYER_RADIUS = 0.4;
    private static final Duration TRACER_LIFE = Duration.ofMillis(500);

    public record Position(@Step(0.01) double x, @Step(0.01) double y) {}

    /** Stops shots. Players and pillars have one. */
    public record Solid(double radius) {}

    public record Health(@Range(min = 0, max = 100) int points) {}

    /** Counted in the player's own steps. A timer counts the room's ticks, which jitter shifts against them. */
    public record Reload(
            @Range(min = 0, max = STEPS_PER_SHOT) int steps) {}

    /** A line from the entity's position. */
    public record Tracer(@Angle double aim, @Step(0.01) double length, Entity hit) {}

    public record Fade() {}

    /** Outlasts the rewind, so that shots at where a player fell do not hurt them where they respawned. */
    public record Shield() {}

    public record Move(
            @Range(min = -1, max = 1) int dx,
            @Range(min = -1, max = 1) int dy) {}

    public record Trigger(@Angle double aim, @Button boolean pulled) {}

    public static final Game GAME = Game.named("shooter")
            .tickRate(TICK_RATE)
            .maxRewind(MAX_REWIND)
            .component(Position.class, c -> c.location().smoothed().rewindable())
            .component(Solid.class)
            .component(Health.class)
            .component(Reload.class, c -> c.audience(Audience.HOLDER))
            .component(Tracer.class)
            .timer(Fade.class, (tx, tracer, fade) -> tx.despawn(tracer))
            .timer(Shield.class)
            .input(Move.class, Shooter::move)
            .input(Trigger.class, Shooter::trigger)
            .predicted(Move.class, Trigger.class)
            .onFirstJoin((tx, player) ->
                    tx.spawnAvatar(player, spawnPoint(tx), new Solid(PLAYER_RADIUS), new Health(100), new Reload(0)))
            .build();

    private Shooter() {}

    private static Position spawnPoint(Tx tx) {
        return new Position(tx.random().nextDouble(-20, 20), tx.random().nextDouble(-20, 20));
    }

    private static void move(Tx tx, Player player, Move move) {
        double stride = SPEED * tx.seconds() / Math.max(1, Math.hypot(move.dx(), move.dy()));
        tx.update(
                tx.avatar(player),
                Position.class,
                at -> new Position(at.x() + move.dx() * stride, at.y() + move.dy() * stride));
    }

    private static void trigger(Tx tx, Player player, Trigger trigger) {
        Entity shooter = tx.avatar(player);
        Reload reload = tx.update(shooter, Reload.class, left -> new Reload(Math.max(0, left.steps() - 1)));
        if (!trigger.pulled() || reload.steps() > 0) {
            return;
        }
        tx.set(shooter, new Reload(STEPS_PER_SHOT));
        Tracer tracer = trace(tx.seenBy(player), shooter, trigger.aim());
        tx.schedule(tx.spawn(tx.get(shooter, Position.class), tracer), new Fade(), TRACER_LIFE);
        // A health bar that drops and comes back is worse than one that drops late.
        if (!tx.predicting()) {
            hurt(tx, tracer.hit());
        }
    }

    private static Tracer trace(World seen, Entity shooter, double aim) {
        Position from = seen.get(shooter, Position.class);
        Tracer nearest = new Tracer(aim, RANGE, Entity.NONE);
        for (Entity target : seen.entities(Solid.class, Position.class)) {
            Position at = seen.get(target, Position.class);
            double radius = seen.get(target, Solid.class).radius();
            double along = (at.x() - from.x()) * Math.cos(aim) + (at.y() - from.y()) * Math.sin(aim);
            double aside = (at.y() - from.y()) * Math.cos(aim) - (at.x() - from.x()) * Math.sin(aim);
            if (!target.equals(shooter) && along > 0 && Math.abs(aside) <= radius) {
                double length = Math.max(0, along - Math.sqrt(radius * radius - aside * aside));
                nearest = length < nearest.length() ? new Tracer(aim, length, target) : nearest;
            }
        }
        return nearest;
    }

    private static void hurt(Tx tx, Entity victim) {
        if (!tx.has(victim, Health.class) || tx.has(victim, Shield.class)) {
            return;
        }
        int left = tx.get(victim, Health.class).points() - DAMAGE;
        if (left > 0) {
            tx.set(victim, new Health(left));
        } else {
            tx.teleport(victim, spawnPoint(tx), new Health(100));
            tx.schedule(victim, new Shield(), MAX_REWIND.multipliedBy(2));
        }
    }
}
