package dev.sameworld.examples.voxel;

import dev.sameworld.Angle;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.MaxLength;
import dev.sameworld.Range;
import dev.sameworld.Step;

/** The types and the predicted rules, which clients have too. A block is a metre each way, and y is up. */
public final class Voxel {
    public static final String LAND = "land";

    /** Of a person's feet, or a fireball's middle. */
    public record Position(
            @Step(0.01) double x,
            @Step(0.01) double y,
            @Step(0.01) double z) {}

    public record Look(
            @Angle float yaw,
            @Step(0.02) @Range(min = -1.6, max = 1.6) float pitch) {}

    public record Person(
            @MaxLength(20) String name,
            @Range(min = 0, max = 359) int hue) {}

    public record Health(@Range(min = 0, max = 100) int points) {}

    /** It flies straight, in this direction. */
    public record Fireball(
            @Range(min = -1, max = 1) float dx,
            @Range(min = -1, max = 1) float dy,
            @Range(min = -1, max = 1) float dz) {}

    public record Respawning() {}

    public record Dig(int x, int y, int z) {}

    public record Build(int x, int y, int z, Block block) {}

    public record Strike(Entity target) {}

    public record Say(@MaxLength(200) String text) {}

    public record Rename(@MaxLength(20) String name) {}

    public record Said(Person speaker, @MaxLength(200) String text) {}

    public record Blast(Position at) {}

    /** The victim's own page knocks them back, since it owns their position. */
    public record Hurt(Entity victim, Position from) {}

    public record Defeated(Person victim, Person by) {}

    public static final Game GAME = Game.named("voxel")
            .grid(LAND, g -> g.visibleWithin(112))
            .component(
                    Position.class,
                    c -> c.location().visibleWithin(128).smoothed().rewindable().writtenByOwner())
            .component(Look.class, c -> c.smoothed().writtenByOwner())
            .component(Person.class)
            .component(Health.class)
            .component(Fireball.class, c -> c.spawnable(8).givable())
            .timer(Respawning.class)
            .command(Dig.class, Building::dig)
            .command(Build.class, Building::build)
            .predicted(Dig.class, Build.class)
            .command(Strike.class)
            .command(Say.class)
            .command(Rename.class)
            .event(Said.class)
            .event(Blast.class)
            .event(Hurt.class)
            .event(Defeated.class)
            .build();

    private Voxel() {}
}
