package dev.sameworld.internal.proposal;

import dev.sameworld.Owner;
import dev.sameworld.Player;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.game.Components;
import dev.sameworld.internal.game.Ownership;
import dev.sameworld.internal.world.ChangeLog;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one transaction of an owner did to one entity, in the game's own values.
 *
 * @param epoch the entity's, as the owner knew it
 */
public record Write(
        long id,
        Proposal.Action action,
        long epoch,
        @Nullable Owner recipient,
        Map<ComponentType, Values> changes) {
    public record Values(@Nullable Object before, @Nullable Object after) {}

    public boolean readOnly() {
        return plain() && changes.isEmpty();
    }

    /** Whether it does no more than change components. */
    public boolean plain() {
        return action == Proposal.Action.CHANGE && recipient == null;
    }

    /** Makes all of it but the hand-over, whose epoch only the room can give. */
    public void applyTo(ChangeLog log, Components components, Player writer) {
        if (action == Proposal.Action.DESPAWN) {
            log.despawn(id);
            return;
        }
        if (action.spawns()) {
            log.write(id, components.alive, true);
            log.write(id, components.owner, Ownership.spawnedBy(writer, action == Proposal.Action.SPAWN_AS_HOST));
        }
        changes.forEach((type, values) -> log.write(id, type, values.after()));
    }

    /** Both must be plain. */
    public Write followedBy(Write later) {
        Map<ComponentType, Values> both = new LinkedHashMap<>(changes);
        later.changes.forEach(
                (type, values) -> both.merge(type, values, (first, last) -> new Values(first.before(), last.after())));
        return new Write(id, action, epoch, null, both);
    }
}
