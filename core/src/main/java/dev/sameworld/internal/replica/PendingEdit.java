package dev.sameworld.internal.replica;

import static java.util.Objects.requireNonNull;

import dev.sameworld.Bytes;
import dev.sameworld.Entity;
import dev.sameworld.Refusal;
import dev.sameworld.internal.edit.Edit;
import dev.sameworld.internal.edit.EditCodec;
import dev.sameworld.internal.edit.Effort;
import dev.sameworld.internal.edit.Merge;
import dev.sameworld.internal.edit.UndoHistory;
import dev.sameworld.internal.game.EditCommand;
import dev.sameworld.internal.prediction.Layer;
import dev.sameworld.internal.prediction.Layers;
import dev.sameworld.internal.world.ChangeLog;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** An edit, undo or redo from its making to its result, over any number of connections. */
final class PendingEdit implements SentCommands.Parcel {
    enum Kind {
        EDIT,
        UNDO,
        REDO
    }

    final UndoHistory.Step step;
    final Kind kind;
    final String map;

    /** The greatest id that it spawns with for the first time, or 0. */
    final long lastNew;

    final CompletableFuture<Void> future = new CompletableFuture<>();

    /**
     * The one that this takes back, until that has its result. If it went ahead of that, and another player had made the very
     * same change first, it would take back theirs.
     */
    @Nullable
    PendingEdit reverses;

    boolean doomed;

    /** The spawns that it refers to and that were unconfirmed when it was made. */
    private final Set<Long> builtOn = new HashSet<>();

    private Edit edit;
    private long sequence = Long.MAX_VALUE;
    private @Nullable Layer layer;
    private @Nullable EditCodec encodedWith;
    private Bytes encoded = Bytes.EMPTY;

    PendingEdit(UndoHistory.Step step, Kind kind, String map, LongPredicate unconfirmedSpawn) {
        this.step = step;
        this.kind = kind;
        this.map = map;
        this.edit =
                step.edit(kind == Kind.UNDO).dependingOnReferences(id -> unconfirmedSpawn.test(id) && builtOn.add(id));
        this.lastNew = kind == Kind.EDIT ? edit.ids(Edit.Action.SPAWN).stream().reduce(0L, Math::max) : 0;
    }

    Edit edit() {
        return edit;
    }

    /** Puts its layer on top, with the changes that it has just made. */
    ChangeLog show(Ahead ahead, ChangeLog made) {
        layer = Layers.edited(made, log -> make(ahead, log, false), edit.entities());
        layer.sentAs(sequence);
        return ahead.layers.push(layer, 0, 0);
    }

    /** On a new connection, whose room had handled the commands up to this one when it made the first view. */
    void showAgain(Ahead ahead, long lastHandled, String mapNow) {
        ahead.allowance.useUpTo(lastNew);
        if (!doomed && map.equals(mapNow) && sequence > lastHandled) {
            ChangeLog log = new ChangeLog(ahead.layers.world);
            make(ahead, log, false);
            show(ahead, log);
        }
    }

    /** If it does not hold just now, it throws the {@link Refusal} or shows nothing and leaves the answer to the room. */
    void make(Ahead ahead, ChangeLog log, boolean mustHold) {
        try {
            Merge.onClient(ahead.editCodec, edit, ahead.layers.world, log);
        } catch (Refusal overtaken) {
            if (mustHold) {
                throw overtaken;
            }
        }
    }

    void withdraw() {
        if (layer != null) {
            layer.withdraw();
        }
    }

    /** Notes in its step what the game's check made of it. Returns whether that was anything else than it asked. */
    boolean mendStep(EditCommand result) {
        Edit outcome = requireNonNull(encodedWith).decode(result.edit(), Integer.MAX_VALUE, Effort.unbounded());
        if (outcome.size() > 0) {
            step.mend(outcome, kind == Kind.UNDO);
        }
        return outcome.size() > 0;
    }

    /** Its step has been mended, before it was sent. */
    void revise() {
        edit = step.edit(kind == Kind.UNDO).dependingOnReferences(builtOn::contains);
        encodedWith = null;
        requireNonNull(layer).invalidate();
    }

    @Override
    public boolean ready() {
        return doomed || reverses == null;
    }

    @Override
    public Object commandFor(Leg leg) {
        if (doomed) {
            throw new Refusal("the edit that this would take back was refused");
        }
        EditCodec codec = requireNonNull(leg.ahead).editCodec;
        if (codec != encodedWith) {
            encoded = codec.encode(edit);
            encodedWith = codec;
        }
        return new EditCommand(encoded, map, new Entity(lastNew));
    }

    @Override
    public void sentAs(long number) {
        sequence = number;
        requireNonNull(layer).sentAs(number);
    }
}
