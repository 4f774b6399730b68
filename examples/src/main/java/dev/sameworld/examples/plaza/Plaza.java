package dev.sameworld.examples.plaza;

import dev.sameworld.Angle;
import dev.sameworld.ComponentOptions;
import dev.sameworld.Game;
import dev.sameworld.MaxLength;
import dev.sameworld.Range;
import dev.sameworld.Step;

/** The plaza's types, which are all that a Java client needs. The server adds {@link PlazaRules} to them. */
public final class Plaza {
    public static final int MAX_NAME_LENGTH = 1000;

    /** In metres from the fountain: x to the east, y to the south. Clients get it to the centimetre. */
    public record Position(@Step(0.01) float x, @Step(0.01) float y) {}

    /** In radians from east, towards south. */
    public record Facing(@Angle(steps = 256) float angle) {}

    public record Name(@MaxLength(MAX_NAME_LENGTH) String text) {}

    public record Colour(@Range(min = 0, max = 359) int hue) {}

    public record Bot() {}

    /** On the avatar of a player who has dropped and may yet return. */
    public record Away() {}

    /** The ring in which people walk. It is a singleton so that the page draws what the rules enforce. */
    public record Grounds(float fountainRadius, float radius) {}

    /** A stick's tilt: the way to walk, and how fast. */
    public record Walk(
            @Range(min = -1, max = 1) @Step(0.01) float dx,
            @Range(min = -1, max = 1) @Step(0.01) float dy) {}

    public record Rename(@MaxLength(MAX_NAME_LENGTH) String text) {}

    /** No component has a sight distance, so everyone sees everyone. */
    public static final Game GAME = Game.named("plaza")
            .capacity(256, 64)
            .singleton(new Grounds(2.5f, 14))
            .component(Position.class, c -> c.location().smoothed())
            .component(Facing.class, ComponentOptions::smoothed)
            .component(Name.class)
            .component(Colour.class)
            .component(Bot.class)
            .component(Away.class)
            .input(Walk.class)
            .command(Rename.class)
            .build();

    private Plaza() {}
}
