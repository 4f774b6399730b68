package dev.sameworld.internal.prediction;

import dev.sameworld.Player;
import dev.sameworld.internal.type.Schema;
import dev.sameworld.internal.world.ChangeLog;
import dev.sameworld.internal.world.Past;
import dev.sameworld.internal.world.WorldState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The first run of one handler on a client: all that it could read, and what came of it.
 *
 * @param message a wire value
 * @param world as the handler found it
 * @param ids those that its spawns took of the client's own
 * @param changes none if it failed
 */
public record Prediction(
        Schema.Message type,
        Object message,
        Player player,
        WorldState world,
        Past seen,
        List<Long> ids,
        List<ChangeLog.Change> changes,
        @Nullable Throwable failure) {}
