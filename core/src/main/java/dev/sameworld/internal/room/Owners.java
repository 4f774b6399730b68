package dev.sameworld.internal.room;

import dev.sameworld.Entity;
import dev.sameworld.Owner;
import dev.sameworld.Player;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.game.Components;
import dev.sameworld.internal.game.Member;
import dev.sameworld.internal.game.Ownership;
import dev.sameworld.internal.game.Rules;
import dev.sameworld.internal.world.ChangeLog;
import dev.sameworld.internal.world.WorldReader;
import dev.sameworld.internal.world.WorldState;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Keeps a room's ownership in order: epochs, what a player may take, and what becomes of their entities when they go. */
final class Owners {
    private final Room room;
    private final WorldState world;
    private final Components components;

    Owners(Room room) {
        this.room = room;
        this.world = room.world;
        this.components = world.components();
    }

    /** Any rule may write any entity. The owner's writes that are on their way knew nothing of that, so its epoch rises. */
    void beforeCommit(Transaction tx) {
        if (world.column(components.owner).size() == 0) {
            return;
        }
        List<ChangeLog.Change> changes = tx.log().changes();
        Set<Long> overwritten = new LinkedHashSet<>();
        Set<Long> handed = new LinkedHashSet<>();
        for (ChangeLog.Change change : changes.subList(tx.ownersChanges, changes.size())) {
            if (change.type() == components.owner) {
                handed.add(change.id());
            } else if (change.type().writtenByOwner()
                    || change.type() == components.holder
                    || change.type() == components.avatar) {
                overwritten.add(change.id());
            }
        }
        overwritten.removeAll(handed);
        overwritten.forEach(id -> raise(tx, id));
        changes.subList(0, tx.ownersChanges).stream()
                .filter(change -> change.type() == components.owner && change.before() != null)
                .forEach(change -> handed.add(change.id()));
        handed.forEach(id -> seat(tx, id));
    }

    void raise(Transaction tx, long id) {
        Ownership ownership = world.ownership(id);
        if (!ownership.onServer()) {
            tx.log().write(id, components.owner, ownership.raised());
        }
    }

    /** What comes from a save, a map or another room may name a host or a player who is not here. So may a gift. */
    private void seat(Transaction tx, long id) {
        Ownership ownership = world.ownership(id);
        Owner owner;
        if (ownership.host()) {
            owner = hostOrServer();
        } else if (world.read(ownership.player().id(), components.member) instanceof Member member) {
            owner = member.presence() == Member.Presence.DROPPED ? heir(id) : ownership.owner();
        } else {
            owner = Owner.SERVER;
        }
        if (!ownership.handedTo(owner, world.host(), ownership.epoch()).equals(ownership)) {
            tx.log().write(id, components.owner, ownership.handedTo(owner, world.host(), ownership.epoch() + 1));
        }
    }

    void take(Transaction tx, Seat seat, Entity entity) {
        tx.require(seat.seesAnyOf(entity), Seat.OUT_OF_SIGHT);
        tx.require(kinds(entity.id()).anyMatch(ComponentType::takeable), "that cannot be taken");
        Player owner = tx.owner(entity).player();
        if (!owner.equals(seat.player)) {
            tx.require(owner.equals(Player.NONE), "someone else has that");
            tx.setOwner(entity, Owner.of(seat.player));
            room.game.rules().onTake.forEach(hook -> hook.handle(tx, seat.player, entity));
        }
    }

    /** Nobody would run these while their owner is away, so they do not wait for the grace period. */
    void handOverFrom(Player player) {
        room.rules.run("a hand-over", tx -> handOverFrom(tx, player));
    }

    void handOverFrom(Transaction tx, Player player) {
        ownedBy(player).forEach(id -> tx.setOwner(new Entity(id), heir(id)));
    }

    /** Who is to have a player's entity while they are away. */
    private Owner heir(long id) {
        return switch (policy(id)) {
            case TO_SERVER -> Owner.SERVER;
            case TO_HOST -> hostOrServer();
            case PARK, REMOVE -> world.ownership(id).owner();
        };
    }

    private Owner hostOrServer() {
        return room.game.settings().hosted ? Owner.HOST : Owner.SERVER;
    }

    /** Called after {@link #handOverFrom}. Removes what is to be removed, and returns what goes with the player. */
    List<Long> release(Transaction tx, Player player) {
        List<Long> parked = new ArrayList<>();
        for (long id : ownedBy(player)) {
            Player holder = tx.holder(new Entity(id));
            if (policy(id) == Owner.WhenGone.REMOVE) {
                tx.log().despawn(id);
            } else if (holder.equals(Player.NONE)) {
                parked.add(id);
            } else if (!holder.equals(player)) {
                tx.setOwner(new Entity(id), Owner.SERVER);
            }
        }
        return parked;
    }

    /** Whether the entity is a player's own, and no part of the map. */
    boolean isPersonal(long id) {
        Owner.WhenGone policy = policy(id);
        return !world.ownership(id).owner().player().equals(Player.NONE)
                && (policy == Owner.WhenGone.PARK || policy == Owner.WhenGone.REMOVE);
    }

    private Owner.WhenGone policy(long id) {
        Ownership ownership = world.ownership(id);
        boolean theirs = ownership.maker().equals(ownership.player())
                || ownership.player().equals(world.read(id, components.holder));
        return kinds(id)
                .map(ComponentType::whenOwnerLeaves)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(theirs ? Owner.WhenGone.PARK : Owner.WhenGone.TO_SERVER);
    }

    private Stream<ComponentType> kinds(long id) {
        return components.replicated().stream().filter(type -> world.read(id, type) != null);
    }

    private List<Long> ownedBy(Player player) {
        return owned(Owner.of(player));
    }

    List<Long> owned(Owner owner) {
        List<Long> ids = new ArrayList<>();
        world.column(components.owner).forEach((id, ownership) -> {
            if (Ownership.of(ownership).owner().equals(owner)) {
                ids.add(id);
            }
        });
        return ids;
    }

    /** Runs the owners' systems for what is the server's. */
    void runSystems() {
        for (Rules.OwnerSystem system : room.game.rules().ownerSystems) {
            if (world.tick() % system.everyTicks() == 0) {
                ComponentType type = components.of(system.component());
                for (Entity entity : WorldReader.of(world).entities(system.component())) {
                    if (world.read(entity.id(), type) != null
                            && world.ownership(entity.id()).onServer()) {
                        room.rules.runRepeating(
                                system.label(),
                                system.everyTicks(),
                                tx -> system.rule().accept(tx, entity));
                    }
                }
            }
        }
    }
}
