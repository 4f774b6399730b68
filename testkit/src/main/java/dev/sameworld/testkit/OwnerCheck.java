package dev.sameworld.testkit;

import dev.sameworld.Diff;
import dev.sameworld.Entity;
import dev.sameworld.Player;
import dev.sameworld.client.Client;
import dev.sameworld.internal.game.Components;
import dev.sameworld.internal.game.Member;
import dev.sameworld.internal.game.Ownership;
import dev.sameworld.internal.room.RoomProbe;
import dev.sameworld.internal.world.ChangeLog;
import dev.sameworld.internal.world.WorldState;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One writer for each entity, and one host. Two clients may each believe that it is they for as long as news takes to travel, so
 * what counts is whose writes the room takes, and that they agree in the end. One of these follows each room's commits.
 */
final class OwnerCheck {
    private final Trial trial;
    private final Components components;
    private final Map<Long, Player> owners = new HashMap<>();

    OwnerCheck(Trial trial) {
        this.trial = trial;
        this.components = trial.game.types().components();
    }

    void committed(Diff diff) {
        for (ChangeLog.Change change : ((ChangeLog) diff).changes()) {
            if (change.type() == components.owner) {
                owners.put(change.id(), Ownership.of(change.after()).player());
            }
        }
    }

    /** Called with each write of an owner that the room takes. */
    void written(Player writer, Diff diff) {
        Set<Long> spawned = new HashSet<>();
        for (ChangeLog.Change change : ((ChangeLog) diff).changes()) {
            if (change.type() == components.alive && change.before() == null) {
                spawned.add(change.id());
            }
        }
        for (ChangeLog.Change change : ((ChangeLog) diff).changes()) {
            Player owner = owners.getOrDefault(change.id(), Player.NONE);
            if (change.type().replicated() && !spawned.contains(change.id()) && !owner.equals(writer)) {
                trial.fail("entity " + change.id() + " has two owners: the room takes a write from " + writer
                        + ", having given it to " + (owner.equals(Player.NONE) ? "the server" : owner));
            }
        }
    }

    /** Called after each tick. */
    static void checkHost(Trial trial, WorldState world) {
        Predicate<String> trusted = trial.game.settings().reservedHost;
        if (trusted != null
                && world.read(world.host().id(), world.components().member) instanceof Member host
                && !trusted.test(host.identity())) {
            trial.fail("the host is " + world.host() + ", whom the game does not trust");
        }
        world.column(world.components().owner).forEach((id, stored) -> {
            Ownership ownership = Ownership.of(stored);
            if (ownership.host() && !ownership.player().equals(world.host())) {
                trial.fail("the room has two hosts: " + world.host() + ", and " + ownership.player() + " for entity "
                        + id);
            }
        });
    }

    /** For a world at rest: how a client is wrong about what it owns or who hosts, or null if none is. */
    static @Nullable String disagreement(Trial trial) {
        for (Actor actor : trial.cast.actors()) {
            Client client = actor.client();
            WorldState world =
                    trial.stage.find(client.room()).map(RoomProbe::world).orElse(null);
            if (world == null) {
                continue;
            } else if (actor.mayHost() && world.host().equals(Player.NONE)) {
                return "the room has no host, though " + actor.name + " could be it";
            } else if (!client.world().host().equals(world.host())) {
                return "the room has two hosts: " + world.host() + ", and "
                        + client.world().host() + " for " + actor.name;
            }
            for (Entity entity : client.world().entities()) {
                Ownership truth = world.ownership(entity.id());
                if (client.owns(entity) != truth.player().equals(client.player())) {
                    return client.owns(entity)
                            ? entity + " has two owners: " + truth.owner() + ", and " + actor.name
                                    + " who thinks so too"
                            : actor.name + " cannot write " + entity + ", which is theirs";
                }
            }
        }
        return null;
    }
}
