package dev.sameworld.examples.rails.network;

import dev.sameworld.Diff;
import dev.sameworld.Entity;
import dev.sameworld.World;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** One edit: the network after it, and all that it can have had an effect on. Finding that never searches the world. */
public final class Revision {
    private final Network network;
    private final SortedMap<Entity, Optional<Part>> before;
    private final SortedSet<Entity> affected;
    private final SortedSet<Entity> supports = new TreeSet<>();

    Revision(Network network, SortedMap<Entity, Optional<Part>> before) {
        this.network = network;
        this.before = before;
        this.affected = network.withDependants(before.keySet());
        for (Entity entity : affected) {
            before(entity).ifPresent(was -> supports.addAll(was.references()));
            network.find(entity).ifPresent(now -> supports.addAll(now.references()));
        }
    }

    /** An edit that has been merged into this world, and that the references have yet to hear of. */
    public static Revision of(World world, References references, Diff edit) {
        Network network = new Network(world, references);
        SortedMap<Entity, Optional<Part>> before = new TreeMap<>();
        for (Class<? extends Part> type : Part.TYPES) {
            edit.each(type, (entity, was, now) -> {
                before.merge(entity, Optional.ofNullable(was), (first, second) -> first.or(() -> second));
                network.recent.change(entity, null, now);
            });
        }
        return new Revision(network, before);
    }

    public Network network() {
        return network;
    }

    /** The parts that the edit added, changed or removed. */
    public Set<Entity> edited() {
        return Collections.unmodifiableSet(before.keySet());
    }

    /** Those, and all that follows from them: the tracks of a node, the children and buildings of a track, and so on. */
    public Set<Entity> affected() {
        return Collections.unmodifiableSet(affected);
    }

    /** What the affected parts refer to, or did before. */
    public Set<Entity> supports() {
        return Collections.unmodifiableSet(supports);
    }

    public Optional<Part> before(Entity entity) {
        return before.containsKey(entity) ? before.getOrDefault(entity, Optional.empty()) : network.find(entity);
    }
}
