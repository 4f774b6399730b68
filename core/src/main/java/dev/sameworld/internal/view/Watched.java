package dev.sameworld.internal.view;

import static java.util.Objects.requireNonNull;

import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.type.Baseline;
import dev.sameworld.internal.type.Schema;
import dev.sameworld.internal.world.Column;
import dev.sameworld.internal.world.WorldState;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The entities that some view has, with baselines for the components that some view gets. Of the rest nothing is kept. */
final class Watched {
    private static final int MOST_ACCESSES = 256;

    final @Nullable Baseline[] nothing;

    private final WorldState world;
    private final Schema schema;
    private final Column<Published> entities = new Column<>();

    /** How many entities in all views have each component. */
    private final long[] gotten;

    /** Most entities are alike in who may see them, and sharing that keeps it in the processor's cache. */
    private final Map<Access, Access> accesses = new HashMap<>();

    /** What may have lost its last viewer. It stays until the next send, as another view may take it up in this one. */
    private List<Published> inDoubt = new ArrayList<>();

    Watched(WorldState world, Schema schema) {
        this.world = world;
        this.schema = schema;
        this.nothing = new Baseline[schema.components().size()];
        this.gotten = new long[nothing.length];
    }

    int size() {
        return entities.size();
    }

    @Nullable
    Published find(long id) {
        return entities.get(id);
    }

    void forEachOf(IdSet ids, Consumer<Published> visitor) {
        if (!ids.isEmpty() && entities.size() > 0) {
            ids.forEach(id -> {
                Published entity = entities.get(id);
                if (entity != null) {
                    visitor.accept(entity);
                }
            });
        }
    }

    boolean anyGets(int component) {
        return gotten[component] > 0;
    }

    Access accessTo(long id) {
        Access access = Access.of(world, id);
        if (accesses.size() == MOST_ACCESSES) {
            accesses.clear();
        }
        return access.isPersonal() ? access : accesses.computeIfAbsent(access, first -> first);
    }

    /** Null if there is no such entity. Unless a view takes it, it is forgotten at the next send. */
    @Nullable
    Published lookAt(long id) {
        Published entity = entities.get(id);
        if (entity == null && world.exists(id)) {
            entity = new Published(id, accessTo(id), nothing);
            entities.put(id, entity);

            doubt(entity);
        }
        return entity;
    }

    /** One more view has the entity, and gets these components of it. */
    void watch(Published entity, BitSet components, Edition edition) {
        entity.views++;
        for (int index = components.nextSetBit(0); index >= 0; index = components.nextSetBit(index + 1)) {
            entity.viewsOf[index]++;
            gotten[index]++;
            if (entity.now[index] == null) {
                entity.replace(index, firstBaseline(entity.id, index, edition));
            }
        }
    }

    void unwatch(Published entity, BitSet components) {
        boolean last = --entity.views == 0;
        for (int index = components.nextSetBit(0); index >= 0; index = components.nextSetBit(index + 1)) {
            last |= --entity.viewsOf[index] == 0;
            gotten[index]--;
        }
        if (last) {
            doubt(entity);
        }
    }

    /** It has no past. Unless the entity is new or reshaped, it counts as long at rest, so its next change need not wait. */
    private Baseline firstBaseline(long id, int index, Edition edition) {
        Schema.Component component = schema.components().get(index);
        long age = edition.reshaped.has(id) ? 0 : component.period();
        return baseline(id, index, edition.tick - age);
    }

    /** The component as the world has it now, at rest. */
    Baseline baseline(long id, int index, long tick) {
        ComponentType type = world.components().replicated().get(index);
        return type.value()
                .leafReader()
                .atRest(schema.components().get(index), requireNonNull(world.read(id, type.source())), tick);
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
