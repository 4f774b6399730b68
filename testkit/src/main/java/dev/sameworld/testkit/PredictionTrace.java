package dev.sameworld.testkit;

import dev.sameworld.Refusal;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.game.Components;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.game.Ticks;
import dev.sameworld.internal.game.ValueType;
import dev.sameworld.internal.grid.Cells;
import dev.sameworld.internal.grid.GridShape;
import dev.sameworld.internal.message.Terms;
import dev.sameworld.internal.prediction.Prediction;
import dev.sameworld.internal.type.TypeCodec;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.world.ChangeLog;
import dev.sameworld.internal.world.WorldState;
import java.time.Duration;
import java.util.List;
import java.util.Objects;

/** Predictions in the protocol's primitives, for trace.js to read. Each world is written as its changes from the last. */
final class PredictionTrace {
    private static final int DONE = 0;
    private static final int REFUSED = 1;
    private static final int FAILED = 2;

    private final BitWriter out = new BitWriter();
    private final Components components;
    private final List<ValueType> exact;
    private final WorldState lastWorld;
    private final WorldState lastSeen;
    private boolean empty = true;

    PredictionTrace(GameDefinition game) {
        components = game.types().components();
        exact = components.replicated().stream()
                .map(type -> type.value().exact())
                .toList();
        lastWorld = new WorldState(components, new Ticks(game.schema().tickRate()));
        lastSeen = lastWorld.snapshot();
        Duration unused = Duration.ofSeconds(1);
        byte[] schema = new Terms(1, 1, unused, unused, game.schema()).encode();
        out.blob(schema, 0, schema.length);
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
        write(world.changes());
        write(seen.changes());
        write(prediction.changes());

        Throwable failure = prediction.failure();
        out.octet(failure == null ? DONE : failure instanceof Refusal ? REFUSED : FAILED);
        out.text(failure == null ? "" : Objects.toString(failure.getMessage(), failure.toString()));
    }

    /** Of the columns that are not replicated, a JavaScript client has only those of existence and of chunks. */
    private void write(List<ChangeLog.Change> changes) {
        out.list(
                changes.stream()
                        .filter(change -> change.type().replicated()
                                || change.type() == components.alive
                                || change.type() == components.chunks)
                        .toList(),
                this::write);
    }

    private void write(ChangeLog.Change change) {
        ComponentType type = change.type();
        Object value = change.after();
        if (type == components.chunks) {
            out.uint(exact.size() + 1L + GridShape.numberOf(change.id()));
            GridShape.writePlace(out, change.id()).flag(value != null);
            if (value instanceof Cells chunk) {
                out.blob(chunk.packed(), 0, chunk.packed().length);
            }
            return;
        }
        out.uint(type.replicated() ? type.index() + 1 : 0).uint(change.id()).flag(value != null);
        if (value != null && type.replicated()) {
            ValueType unrounded = exact.get(type.index());
            unrounded.type().write(out, unrounded.toWire(value));
        }
    }
}
