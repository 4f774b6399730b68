package dev.sameworld.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Disconnected;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.type.Schema;
import dev.sameworld.internal.wire.BitWriter;
import org.junit.jupiter.api.Test;

/** A client checks a count that a delta leads to, even where it makes no value of it. */
class UnshownValuesTest {
    private static final Schema SCHEMA = GameDefinition.of(Zoo.GAME).schema();

    @Test
    void countOutOfRangeInARoundedValueBehindAnExactOne() {
        Tape tape = ClientTarget.welcomed(Guest.Role.PLAYER);
        SpelledDeltas.seed(tape);
        int spot = SCHEMA.components().stream()
                .map(Schema.Component::name)
                .toList()
                .indexOf("Spot");
        BitWriter spelled = new BitWriter().octet(0).uint(spot + 1L).uint(1).uint(0);
        tape.add(
                Tape.Kind.SPELLED,
                0,
                spelled.sint(1L << 50).sint(0).sint(0).uint(0).toBytes());

        assertThat(ClientTarget.play(tape.toBytes()).session.ended().map(Disconnected::reason))
                .contains(Disconnected.Reason.MALFORMED);
    }
}
