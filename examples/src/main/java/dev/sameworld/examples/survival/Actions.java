package dev.sameworld.examples.survival;

import dev.sameworld.Entity;
import dev.sameworld.MaxLength;
import dev.sameworld.Range;
import dev.sameworld.Step;
import dev.sameworld.examples.survival.People.Calling;

/** All that a client can say. Each names a wish; none carries an amount, a stat or an outcome. */
public final class Actions {
    /** The options of a join. With none, it is a forager with a made-up name. */
    public record Choice(Calling calling, @MaxLength(20) String name) {}

    /** A stick's tilt. */
    public record Walk(
            @Range(min = -1, max = 1) @Step(1.0 / 64) double dx,
            @Range(min = -1, max = 1) @Step(1.0 / 64) double dy,
            boolean run) {}

    public record Gather(Entity target) {}

    /** The fire is where to cook, for a recipe that needs one. */
    public record Craft(@MaxLength(32) String recipe, Entity fire) {}

    /** The step is the grid on which things are built. */
    public record Place(
            @MaxLength(32) String buildable,

            @Range(min = -1000, max = 1000) @Step(Ground.GRID)
            double x,

            @Range(min = -1000, max = 1000) @Step(Ground.GRID)
            double y) {}

    /** The interaction is take, drink, fuel, rest or hunt. */
    public record Interact(Entity target, @MaxLength(32) String interaction) {}

    public record Eat(@MaxLength(32) String item) {}

    private Actions() {}
}
