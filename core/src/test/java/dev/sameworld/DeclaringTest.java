package dev.sameworld;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.sameworld.internal.game.GameDefinition;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What cannot be sent is refused when the game is built, with its type and field. */
class DeclaringTest {
    record Tree(List<Tree> branches) {}

    @SuppressWarnings("ArrayRecordComponent")
    record Pixels(byte[] data) {}

    record Anything(Map<String, Object> fields) {}

    record SteppedText(@Step(1) String text) {}

    record SteppedKeys(Set<@Step(1) Float> keys) {}

    record Backwards(@Range(min = 2, max = 1) int level) {}

    record Flat(float left, float top) {}

    record Annotated(@Named("n") @MaxLength(2) List<@Range(min = 0, max = 9) Integer> digits) {}

    static Stream<Arguments> mistakes() {
        return Stream.of(
                mistake(game -> game.component(Tree.class), "Tree.branches is a Tree inside another"),
                mistake(
                        game -> game.component(Pixels.class),
                        "Pixels.data is a byte[], which cannot be sent; use Bytes"),
                mistake(game -> game.event(Anything.class), "Anything.fields is a Object"),
                mistake(game -> game.command(SteppedText.class), "SteppedText.text is a string"),
                mistake(game -> game.input(SteppedKeys.class), "SteppedKeys.keys has stepped keys"),
                mistake(game -> game.component(Backwards.class), "Backwards.level has an impossible range"),
                mistake(game -> game.component(String.class), "String can only be a field"),
                mistake(game -> game.component(Flat.class, c -> c.location()), "Flat has no number named x"),
                mistake(
                        game -> game.component(Flat.class, c -> c.visibleWithin(5)),
                        "a sight distance needs a location"),
                mistake(game -> game.component(Flat.class).timer(Flat.class), "Flat can be only one of"),
                mistake(game -> game.tickRate(20).sendRate(7), "a send rate of 7 does not divide"),
                mistake(game -> game.singleton(new Annotated(List.of(10))), "Annotated.n[0] is 10"),
                mistake(game -> game.singleton(new Annotated(List.of(1, 2, 3))), "Annotated.n has 3 items"));
    }

    private static Arguments mistake(UnaryOperator<GameBuilder> declare, String message) {
        return Arguments.of(message, declare);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("mistakes")
    void mistakeIsNamed(String message, UnaryOperator<GameBuilder> declare) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> declare.apply(Game.named("game")).build())
                .withMessageStartingWith(message);
    }

    @Test
    void extendingAGameLeavesTheOriginalAsItWas() {
        Game shared = Game.named("game").command(Flat.class).build();

        shared.toBuilder().command(Flat.class, (tx, player, flat) -> {}).build();

        assertThat(GameDefinition.of(shared).rules().commands).isEmpty();
    }
}
