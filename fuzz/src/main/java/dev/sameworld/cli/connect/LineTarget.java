package dev.sameworld.cli.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sameworld.fuzz.Target;
import dev.sameworld.fuzz.TextTarget;
import dev.sameworld.fuzz.Zoo;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.game.GameTypes;
import dev.sameworld.internal.type.FieldError;

/** A line of input to {@code sameworld connect}. */
public final class LineTarget {
    private LineTarget() {}

    public static Target make() {
        GameTypes types = GameTypes.of(GameDefinition.of(Zoo.GAME).schema());
        return new TextTarget(
                BadLine.class,
                input -> {
                    Instruction line = Instruction.parse(new String(input, UTF_8));
                    try {
                        line.valueOf(line.typeAmong(line.isCommand() ? types.commands() : types.inputs()));
                    } catch (FieldError misfit) {
                        throw new BadLine(misfit.getMessage());
                    }
                },
                "{\"input\": \"Look\", \"args\": {\"yaw\": 1.5e0}}",
                """
                {"send": "Echo", "args": {"sample": {"flag": true, "small": 1, "large": 9, "single": 0.5, "real": 1, "mood": "CROSS",
                "text": "a", "bytes": "AQI=", "entity": 1, "maybe": null, "list": [1], "set": [{"left": 1, "right": 2}], "map": {}}}}""");
    }
}
