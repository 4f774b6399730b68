package dev.sameworld.internal.replica;

import dev.sameworld.Disconnected;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.message.Find;
import dev.sameworld.internal.message.Hello;
import dev.sameworld.internal.simulation.Plan;
import dev.sameworld.internal.type.Schema;
import dev.sameworld.internal.wire.Protocol;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a client asks for. The options are the game's values, or Maps for a tool.
 *
 * @param game null for a tool, which takes its types from the server
 * @param credential asked before each connection; empty for the one that the server gave, or a new one
 * @param keepCredential told of one that the server has given
 * @param timeout how long a join may go without a word from the server
 * @param reconnectFor how long to keep trying after a drop
 * @param progress told how much of a simulation's snapshot has come
 * @param find null if the address names the room
 */
public record Wish(
        @Nullable GameDefinition game,
        Supplier<String> credential,
        Consumer<String> keepCredential,
        boolean spectator,
        @Nullable Object roomOptions,
        @Nullable Object joinOptions,
        Duration timeout,
        Duration reconnectFor,
        boolean simulates,
        DoubleConsumer progress,
        @Nullable Find find) {
    /** A tool that plays as a new guest. */
    public static Wish ofTool(
            @Nullable Find find,
            @Nullable Object roomOptions,
            @Nullable Object joinOptions,
            Duration timeout,
            Duration reconnectFor) {
        return new Wish(
                null,
                () -> "",
                given -> {},
                false,
                roomOptions,
                joinOptions,
                timeout,
                reconnectFor,
                false,
                fraction -> {},
                find);
    }

    /** Null unless the client would run it. */
    @Nullable
    Plan simulation() {
        Plan plan = simulates && game != null ? game.simulation() : null;
        return plan != null && plan.hasSystems() ? plan : null;
    }

    byte[] hello() {
        return new Hello(Protocol.VERSION, game == null ? Protocol.ANY_GAME_VERSION : game.settings().version).encode();
    }

    void requireGame(Schema schema) {
        if (game != null && !game.name().equals(schema.game())) {
            throw new Disconnected(
                    Disconnected.Reason.INCOMPATIBLE,
                    "the address is of the game " + schema.game() + ", not " + game.name());
        }
    }
}
