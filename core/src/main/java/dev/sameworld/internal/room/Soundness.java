package dev.sameworld.internal.room;

import dev.sameworld.Entity;
import dev.sameworld.Player;
import dev.sameworld.Refusal;
import dev.sameworld.internal.game.ComponentDeclaration;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.game.Components;
import dev.sameworld.internal.proposal.Proposal;
import dev.sameworld.internal.proposal.Write;
import dev.sameworld.internal.wire.Bounds;
import dev.sameworld.internal.world.WorldState;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntSupplier;

/** Checks that an owner's writes, once made, leave a world that a rule could have left. */
final class Soundness {
    private final Room room;
    private final Transaction tx;
    private final Player writer;
    private final WorldState world;
    private final Components components;

    Soundness(Room room, Transaction tx, Player writer) {
        this.room = room;
        this.tx = tx;
        this.writer = writer;
        this.world = room.world;
        this.components = world.components();
    }

    void check(List<Write> writes) {
        Set<ComponentType> spawned = new HashSet<>();
        Set<ComponentType> spawnedByHost = new HashSet<>();
        for (Write write : writes) {
            write.changes().keySet().forEach(type -> check(write.id(), type));
            if (write.action().spawns()) {
                (write.action() == Proposal.Action.SPAWN ? spawned : spawnedByHost)
                        .addAll(write.changes().keySet());
            }
        }
        spawned.forEach(type -> requireWithin(type, false, () -> madeByWriter(type)));
        spawnedByHost.forEach(type -> requireWithin(type, true, world.column(type)::size));
    }

    private void check(long id, ComponentType type) {
        ComponentType timer = type.role() == ComponentDeclaration.Role.TIMER ? type : type.timer();
        if (timer != null) {
            tx.require(
                    (world.read(id, timer) == null) == (world.read(id, timer.due()) == null), "a timer lacks its time");
        } else if (type == components.avatar || type == components.holder) {
            checkHolder(id);
        } else if (type == components.zone) {
            tx.require(id != Entity.WORLD.id(), "the world entity is in every zone");
        }
    }

    private void checkHolder(long id) {
        Object holder = world.read(id, components.holder);
        Object avatarOf = world.read(id, components.avatar);
        tx.require(
                holder == null || (id != Entity.WORLD.id() && room.roster.find((Player) holder) != null),
                "the holder is not in the room");
        if (avatarOf != null) {
            tx.require(avatarOf.equals(holder), "an avatar belongs to its player");
            world.column(components.avatar)
                    .forEach((other, player) ->
                            tx.require(other == id || !player.equals(avatarOf), "the player has an avatar already"));
        }
    }

    private void requireWithin(ComponentType type, boolean byHost, IntSupplier count) {
        int limit = type.spawnLimit(byHost);
        if (limit > 0 && count.getAsInt() > limit) {
            throw new Refusal("there would be too many of " + type.name()
                    + Bounds.cite(byHost ? "spawnableByHost" : "spawnable", limit));
        }
    }

    private int madeByWriter(ComponentType type) {
        int[] count = {0};
        world.column(type)
                .forEach((id, value) -> count[0] += world.ownership(id).maker().equals(writer) ? 1 : 0);
        return count[0];
    }
}
