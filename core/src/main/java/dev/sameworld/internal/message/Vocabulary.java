package dev.sameworld.internal.message;

import dev.sameworld.internal.game.GameTypes;
import dev.sameworld.internal.type.Schema;

/** Every message of a server's schema, as this side understands it. */
public record Vocabulary(
        MessageTable commands, MessageTable inputs, MessageTable events, MessageTable refusals, boolean rewinds) {
    public static Vocabulary of(GameTypes types, Schema schema) {
        return new Vocabulary(
                new MessageTable(types.commands(), schema.commands()),
                new MessageTable(types.inputs(), schema.inputs()),
                new MessageTable(types.events(), schema.events()),
                new MessageTable(types.refusals(), schema.refusals()),
                schema.rewinds());
    }
}
