package dev.sameworld.internal.world;

import dev.sameworld.Place;
import dev.sameworld.Player;
import dev.sameworld.World;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.grid.Cells;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** A transaction's world, with rewindable components as a player saw them. It copies nothing until it is asked. */
public final class PastWorld extends WorldReader {
    private final WorldWriter present;
    private final Player player;
    private final Past past;

    public PastWorld(WorldWriter present, Player player, Past past) {
        if (present.state().components().replicated().stream().noneMatch(ComponentType::rewindable)) {
            throw new IllegalStateException("the game keeps no past; give a component c -> c.rewindable()");
        }
        this.present = present;
        this.player = player;
        this.past = past;
    }

    @Override
    protected WorldState state() {
        return present.state();
    }

    @Override
    protected @Nullable Object stored(long id, ComponentType type) {
        Object now = state().read(id, type);
        return type.rewindable() && state().exists(id) && id != avatar(player).id() ? past.value(id, type, now) : now;
    }

    @Override
    protected void forEachCandidate(ComponentType type, LongConsumer visitor) {
        Set<Long> ids = changed(type);
        super.forEachCandidate(type, ids::add);
        ids.forEach(visitor::accept);
    }

    @Override
    protected void forEachCandidate(Place centre, double radius, LongConsumer visitor) {
        Set<Long> ids = changed(requireLocation().component());
        super.forEachCandidate(centre, radius, ids::add);
        ids.forEach(visitor::accept);
    }

    @Override
    protected @Nullable Cells chunk(long id) {
        return present.chunk(id);
    }

    private Set<Long> changed(ComponentType type) {
        return new TreeSet<>(type.rewindable() ? past.changed(type) : Set.of());
    }

    @Override
    public World snapshot() {
        WorldState copy = state().snapshot();
        for (ComponentType type : copy.components().replicated()) {
            changed(type).forEach(id -> copy.write(id, type, stored(id, type)));
        }
        return of(copy);
    }
}
