package dev.sameworld.recipes;

import dev.sameworld.Angle;
import dev.sameworld.Audience;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Player;
import dev.sameworld.Range;
import dev.sameworld.Step;
import dev.sameworld.Tx;

/** Pucks on a walled rink, moved by Box2D. Rules read and write components, and {@link Physics} follows them. */
public final class Rink {
    public static final float HALF_WIDTH = 10;
    public static final float TOP_SPEED = 30;

    /** Spawn it with a {@link Pose}. The range matters: Box2D aborts the process on a shape that it cannot use. */
    public record Puck(@Range(min = 0.1, max = 2) float radius) {}

    public record Pose(
            @Step(0.01) float x, @Step(0.01) float y, @Angle float angle) {}

    /** A puck that is asleep has none. */
    public record Motion(float vx, float vy, float spin) {
        public static final Motion NONE = new Motion(0, 0, 0);
    }

    /** An impulse, in newton seconds. */
    public record Push(
            Entity puck,
            @Range(min = -50, max = 50) float x,
            @Range(min = -50, max = 50) float y) {}

    public static final Game GAME = Game.named("rink")
            .tickRate(60)
            .sendRate(20)
            .saved()
            .component(Puck.class)
            .component(Pose.class, c -> c.location().smoothed())
            .component(Motion.class, c -> c.audience(Audience.NOBODY))
            .roomObject(Physics.class, Physics::new, Physics::follow)
            .system("physics", tx -> tx.roomObject(Physics.class).step(tx))
            .command(Push.class, Rink::push)
            .build();

    private Rink() {}

    /** It writes a component and leaves the body alone, so a refusal has nothing to undo. */
    private static void push(Tx tx, Player player, Push push) {
        tx.requireVisible(player, push.puck(), Puck.class);
        float mass = tx.roomObject(Physics.class).body(push.puck()).getMass();
        Motion old = tx.find(push.puck(), Motion.class).orElse(Motion.NONE);
        Motion pushed = new Motion(old.vx() + push.x() / mass, old.vy() + push.y() / mass, old.spin());
        tx.require(Math.hypot(pushed.vx(), pushed.vy()) <= TOP_SPEED, "that would be too fast");
        tx.set(push.puck(), pushed);
    }
}
