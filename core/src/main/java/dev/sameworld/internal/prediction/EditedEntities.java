package dev.sameworld.internal.prediction;

import dev.sameworld.internal.world.ChangeLog;
import dev.sameworld.internal.world.Column;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Which entities the pending edits name. An edit depends on nothing else, so while those stay as they are it can stay in place,
 * however large it is and whatever happens round it.
 */
final class EditedEntities {
    private final Column<Integer> layersNaming = new Column<>();

    void add(Layer layer) {
        layer.entities.keySet().forEach(id -> count(id, 1));
    }

    void remove(Layer layer) {
        layer.entities.keySet().forEach(id -> count(id, -1));
    }

    private void count(long id, int more) {
        Integer before = layersNaming.get(id);
        int now = (before == null ? 0 : before) + more;
        layersNaming.put(id, now == 0 ? null : now);
    }

    boolean contains(long id) {
        return layersNaming.get(id) != null;
    }

    /** The layers that an update takes off, in order: all but the edits that neither it nor a layer under them disturbs. */
    List<Layer> disturbedBy(ChangeLog update, List<Layer> pending, Predicate<Layer> settled) {
        if (layersNaming.size() == 0) {
            return List.copyOf(pending);
        }
        Set<Long> changed = new HashSet<>();
        Consumer<ChangeLog.Change> note = change -> {
            if (contains(change.id())) {
                changed.add(change.id());
            }
        };
        update.changes().forEach(note);
        List<Layer> disturbed = new ArrayList<>();
        for (Layer layer : pending) {
            Set<Long> named = layer.entities.keySet();
            if (layer.kind != Layer.Kind.EDIT || layer.invalid || settled.test(layer) || overlap(named, changed)) {
                disturbed.add(layer);
                changed.addAll(named);
                layer.forEachChange(note);
            }
        }
        return disturbed;
    }

    private static boolean overlap(Set<Long> one, Set<Long> other) {
        // It walks the second set.
        return !(one.size() < other.size() ? Collections.disjoint(other, one) : Collections.disjoint(one, other));
    }
}
