package dev.sameworld.examples.rails.network;

import dev.sameworld.EditTx;
import dev.sameworld.Entity;
import dev.sameworld.Tx;
import dev.sameworld.World;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * A network with changes on top that the world has yet to see. Every tool works on one, so the same code makes the preview
 * under the pointer and the edit itself.
 */
public final class Draft extends Network {
    /** Far above any id that a room gives a part. */
    private static final long FIRST_PREVIEW_ID = 1L << 49;

    private final Supplier<Entity> ids;
    private final SortedMap<Entity, Optional<Part>> changes = new TreeMap<>();

    private Draft(World world, References references, Supplier<Entity> ids) {
        super(world, references);
        this.ids = ids;
    }

    /** What the tool would do. It changes nothing, and throws the {@link Refusal} that the server would. */
    public static Revision preview(World world, References references, Consumer<Draft> tool) {
        long[] next = {FIRST_PREVIEW_ID};
        return new Draft(world, references, () -> new Entity(next[0]++)).use(tool);
    }

    /** Uses the tool in an edit, or in a rule. A rule is left to despawn what has lost its part, just as {@code onEdit} is. */
    public static Revision commit(Tx tx, References references, Consumer<Draft> tool) {
        Draft draft = new Draft(tx, references, tx::spawn);
        Revision revision = draft.use(tool);
        if (tx instanceof EditTx edit) {
            draft.changes.forEach((entity, part) -> part.ifPresent(now -> nameWhatWasRead(edit, entity, now)));
        }
        draft.changes.forEach((entity, part) -> {
            revision.before(entity)
                    .filter(was -> part.filter(was.getClass()::isInstance).isEmpty())
                    .ifPresent(was -> tx.remove(entity, was.getClass()));
            if (part.isPresent()) {
                tx.set(entity, part.get());
            } else if (tx instanceof EditTx) {
                tx.despawn(entity);
            }
        });
        return revision;
    }

    /** A spot means another place once someone has split its track, and the halves of a split track copy all that it had. */
    private static void nameWhatWasRead(EditTx edit, Entity entity, Part part) {
        for (Entity target : part.references()) {
            if (edit.has(target, Track.class)) {
                edit.dependOn(target, Track.class, "from", "to");
            }
        }
        if (part instanceof Track now
                && edit.find(entity, Track.class)
                        .filter(was -> !was.sameEnds(now))
                        .isPresent()) {
            edit.dependOn(entity, Track.class);
        }
    }

    private Revision use(Consumer<Draft> tool) {
        tool.accept(this);
        SortedMap<Entity, Optional<Part>> before = new TreeMap<>();
        changes.keySet().forEach(entity -> before.put(entity, super.find(entity)));
        Revision revision = new Revision(this, before);
        Inspection.check(revision);
        return revision;
    }

    @Override
    public Optional<Part> find(Entity entity) {
        return changes.containsKey(entity) ? changes.getOrDefault(entity, Optional.empty()) : super.find(entity);
    }

    public Entity add(Part part) {
        Entity entity = ids.get();
        changes.put(entity, Optional.of(part));
        recent.change(entity, null, part);
        return entity;
    }

    public void set(Entity entity, Part part) {
        changes.put(entity, Optional.of(part));
        recent.change(entity, null, part);
        forgetCurves();
    }

    public void refit(Entity entity, UnaryOperator<Fittings> change) {
        Track track = track(entity);
        set(entity, track.with(change.apply(track.fittings())));
    }

    public void remove(Entity entity) {
        changes.put(entity, Optional.empty());
        forgetCurves();
    }
}
