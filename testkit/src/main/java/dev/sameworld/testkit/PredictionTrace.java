package dev.sameworld.testkit;

import dev.sameworld.Refusal;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.game.Components;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.game.Ticks;
import dev.sameworld.internal.prediction.Prediction;
import dev.sameworld.internal.type.TypeCodec;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.world.ChangeLog;
import dev.sameworld.internal.world.WorldState;
import java.util.Objects;

/** Predictions in the protocol's primitives, for trace.js to read. Each world is written as its changes from the last. */
final class PredictionTrace {
    private static final int DONE = 0;
    private static final int REFUSED = 1;
    private static final int FAILED = 2;

    private final BitWriter out = new BitWriter();
    private final Components components;
    private final TracedChanges changes;
    private final WorldState lastWorld;
    private final WorldState lastSeen;
    private boolean empty = true;

    PredictionTrace(GameDefinition game) {
        components = game.types().components();
        changes = new TracedChanges(game);
        lastWorld = new WorldState(components, new Ticks(game.schema().tickRate()));
        lastSeen = lastWorld.snapshot();
        changes.writeSchema(out);
    }

    boolean isEmpty() {
        return empty;
    }

    byte[] toBytes() {
        return out.toBytes();
    }

    void add(Prediction prediction) {
        empty = false;
        TypeCodec.write(out.text(prediction.type().name()), prediction.type().type());
        prediction.type().type().write(out, prediction.message());
        out.uint(prediction.player().id()).uint(prediction.world().tick()).list(prediction.ids(), out::uint);

        ChangeLog world = new ChangeLog(lastWorld);
        ChangeLog seen = new ChangeLog(lastSeen);
        for (ComponentType type : components.all()) {
            lastWorld
                    .column(type)
                    .forEach((id, last) ->
                            world.write(id, type, prediction.world().read(id, type)));
            prediction.world().column(type).forEach((id, value) -> world.write(id, type, value));
            if (type.rewindable()) {
                lastSeen.column(type)
                        .forEach((id, last) ->
                                seen.write(id, type, prediction.seen().value(id, type, null)));
                prediction
                        .seen()
                        .changed(type)
                        .forEach(id -> seen.write(id, type, prediction.seen().value(id, type, null)));
            }
        }
        changes.write(out, world.changes());
        changes.write(out, seen.changes());
        changes.write(out, prediction.changes());

        Throwable failure = prediction.failure();
        out.octet(failure == null ? DONE : failure instanceof Refusal ? REFUSED : FAILED);
        out.text(failure == null ? "" : Objects.toString(failure.getMessage(), failure.toString()));
    }
}
