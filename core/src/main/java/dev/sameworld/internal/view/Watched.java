package dev.sameworld.internal.view;

import static java.util.Objects.requireNonNull;

import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.type.Baseline;
import dev.sameworld.internal.type.Schema;
import dev.sameworld.internal.world.Column;
import dev.sameworld.internal.world.WorldState;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entities that some view has, with baselines for the components that some view gets. Of the rest nothing is kept. */
final class Watched {
    final @Nullable Baseline[] nothing;

    private final WorldState world;
    private final Schema schema;
    private final Column<Published> entities = new Column<>();

    /** The last page in which nothing was found. Systems write in id order, so most changes need no lookup. */
    private long emptyPage = -1;

    /** What may have lost its last viewer. It stays until the next send, as another view may take it up in this one. */
    private List<Published> inDoubt = new ArrayList<>();

    Watched(WorldState world, Schema schema) {
        this.world = world;
        this.schema = schema;
        this.nothing = new Baseline[schema.components().size()];
    }

    int size() {
        return entities.size();
    }

    @Nullable
    Published find(long id) {
        long page = id >>> Column.PAGE_BITS;
        if (page == emptyPage) {
            return null;
        }
        Published entity = entities.get(id);
        if (entity == null && entities.idsIn(page) == 0) {
            emptyPage = page;
        }
        return entity;
    }

    /** Null if there is no such entity. Unless a view takes it, it is forgotten at the next send. */
    @Nullable
    Published lookAt(long id) {
        Published entity = entities.get(id);
        if (entity == null && world.exists(id)) {
            entity = Published.of(world, id, nothing);
            entities.put(id, entity);
            emptyPage = -1;
            doubt(entity);
        }
        return entity;
    }

    /** One more view has the entity, and gets these components of it. */
    void watch(Published entity, BitSet components, Edition edition) {
        entity.views++;
        for (int index = components.nextSetBit(0); index >= 0; index = components.nextSetBit(index + 1)) {
            entity.viewsOf[index]++;
            if (entity.now[index] == null) {
                entity.replace(index, firstBaseline(entity.id, index, edition));
            }
        }
    }

    void unwatch(Published entity, BitSet components) {
        boolean last = --entity.views == 0;
        for (int index = components.nextSetBit(0); index >= 0; index = components.nextSetBit(index + 1)) {
            last |= --entity.viewsOf[index] == 0;
        }
        if (last) {
            doubt(entity);
        }
    }

    /** It has no past. Unless the entity is new or reshaped, it counts as long at rest, so its next change need not wait. */
    private Baseline firstBaseline(long id, int index, Edition edition) {
        Schema.Component component = schema.components().get(index);
        long age = edition.reshapedIds.has(id) ? 0 : component.period();
        return baseline(id, index, edition.tick - age);
    }

    /** The component as the world has it now, at rest. */
    Baseline baseline(long id, int index, long tick) {
        ComponentType type = world.components().replicated().get(index);
        return Baseline.atRest(
                schema.components().get(index),
                type.value().toWire(requireNonNull(world.read(id, type.source()))),
                tick);
    }

    private void doubt(Published entity) {
        if (!entity.inDoubt) {
            entity.inDoubt = true;
            inDoubt.add(entity);
        }
    }

    /** An id may come back while a view still has the entity that bore it. */
    void forget(Published entity) {
        if (entities.get(entity.id) == entity) {
            entities.put(entity.id, null);
        }
    }

    void dropUnwatched() {
        List<Published> doubted = inDoubt;
        inDoubt = new ArrayList<>();
        for (Published entity : doubted) {
            entity.inDoubt = false;
            if (entity.views == 0) {
                forget(entity);
                continue;
            }
            for (int index = 0; index < nothing.length; index++) {
                if (entity.viewsOf[index] == 0 && entity.now[index] != null) {
                    entity.replace(index, null);
                }
            }
        }
    }
}
