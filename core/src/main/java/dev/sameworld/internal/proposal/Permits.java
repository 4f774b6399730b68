package dev.sameworld.internal.proposal;

import dev.sameworld.Entity;
import dev.sameworld.Player;
import dev.sameworld.internal.game.ComponentDeclaration;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.game.Components;
import dev.sameworld.internal.type.Schema;
import dev.sameworld.internal.world.WorldState;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the game allows an owner to do. The room asks before it commits, and a client asks first, so that a mistake in the game's
 * code is named where it is made.
 */
public final class Permits {
    private final WriteCodec codec;
    private final WorldState world;
    private final Components components;
    private final Player writer;

    public Permits(WriteCodec codec, WorldState world, Player writer) {
        this.codec = codec;
        this.world = world;
        this.components = world.components();
        this.writer = writer;
    }

    /**
     * Why the write is not allowed, or null if it is. The world may be as it was before the write or after it.
     *
     * @param hosts whether the entity is the host's, or is spawned as such
     */
    public @Nullable String objection(Write write, boolean hosts) {
        int kind = 0;
        for (ComponentType type : components.replicated()) {
            boolean has =
                    write.action() != Proposal.Action.CHANGE && write.changes().containsKey(type);
            kind |= has || world.read(write.id(), type) != null ? codec.flags(type) : 0;
        }
        int spawned = hosts ? Schema.Component.SPAWNED_BY_HOST : Schema.Component.SPAWNED;
        if (write.id() == Entity.WORLD.id() && !write.plain()) {
            return "the world entity cannot be despawned or handed over";
        } else if (write.action() == Proposal.Action.DESPAWN) {
            return (kind & (Schema.Component.SPAWNED | spawned)) != 0
                    ? null
                    : "despawning takes a component that is spawnable";
        } else if (write.action().spawns() && (kind & spawned) == 0) {
            return "spawning takes a component that is " + spawnable(hosts);
        } else if (write.recipient() != null && (kind & Schema.Component.GIVEN) == 0) {
            return "handing an entity over takes a component that is givable";
        }
        for (Map.Entry<ComponentType, Write.Values> change : write.changes().entrySet()) {
            String objection =
                    objection(change.getKey(), change.getValue(), write.action().spawns(), hosts);
            if (objection != null) {
                return objection;
            }
        }
        return null;
    }

    private @Nullable String objection(ComponentType type, Write.Values values, boolean spawns, boolean hosts) {
        boolean marksAKind = (codec.flags(type) & Schema.Component.KIND) != 0;
        if (type == components.avatar || type == components.holder) {
            return hosts || (spawns && writer.equals(values.after()))
                    ? null
                    : "a player can become the holder only of what they spawn, as they spawn it";
        } else if (marksAKind && spawns) {
            int spawned = hosts ? Schema.Component.SPAWNED_BY_HOST : Schema.Component.SPAWNED;
            return values.after() != null && (codec.flags(type) & spawned) != 0
                    ? null
                    : type.name() + " is not " + spawnable(hosts);
        } else if (marksAKind && (values.before() == null || values.after() == null)) {
            return type.name() + " says what may be done with its entity, so only the server can add or remove it";
        } else if (type.role() == ComponentDeclaration.Role.SINGLETON
                && (values.before() == null || values.after() == null)) {
            return type.name() + " is a singleton, which cannot be added or removed";
        }
        return codec.writtenByOwner(type) ? null : type.name() + " is not writtenByOwner";
    }

    private static String spawnable(boolean hosts) {
        return hosts ? "spawnableByHost" : "spawnable";
    }

    /** Why the event is not allowed, or null if it is. */
    public static @Nullable String objection(Proposal.Emitted event, List<Write> writes, boolean isHost) {
        if ((event.type().wire().flags() & Schema.Message.FROM_OWNERS) == 0) {
            return event.type().name() + " is not among the events that are emittedByOwners";
        }
        return isHost
                        || (event.to().equals(Player.NONE)
                                && writes.stream()
                                        .anyMatch(write ->
                                                write.id() == event.at().id()))
                ? null
                : "a client that is not the host can emit only at an entity that it owns";
    }
}
