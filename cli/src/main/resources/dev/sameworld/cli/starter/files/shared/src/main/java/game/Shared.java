package game;

import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Range;
import dev.sameworld.Step;

/** What the server and its clients both know. */
public final class Shared {
    public static final int SIDE = 480;

    // Components: the state of the world.
    public record Position(@Step(0.1) double x, @Step(0.1) double y) {}

    public record Score(int gems) {}

    public record Gem() {}

    // An input is held, and runs in every tick. A command runs once, and gets an answer.
    public record Walk(@Range(min = -1, max = 1) int dx, @Range(min = -1, max = 1) int dy) {}

    public record Collect(Entity gem) {}

    public static final Game GAME = Game.named("{{name}}")
            .component(Position.class, c -> c.location().smoothed())
            .component(Score.class)
            .component(Gem.class)
            .input(Walk.class)
            .command(Collect.class)
            .build();

    private Shared() {}
}
