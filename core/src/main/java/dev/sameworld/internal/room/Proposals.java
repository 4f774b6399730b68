package dev.sameworld.internal.room;

import dev.sameworld.Diff;
import dev.sameworld.Entity;
import dev.sameworld.Owner;
import dev.sameworld.Player;
import dev.sameworld.Refusal;
import dev.sameworld.internal.game.Member;
import dev.sameworld.internal.message.Command;
import dev.sameworld.internal.message.Result;
import dev.sameworld.internal.proposal.Permits;
import dev.sameworld.internal.proposal.Proposal;
import dev.sameworld.internal.proposal.Write;
import dev.sameworld.internal.view.Notice;
import dev.sameworld.internal.view.View;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Section;
import dev.sameworld.internal.world.WorldState;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One connection as an owner: commits what it proposes, and keeps the commands that have been sent to it to run. */
final class Proposals {
    /** Events queue for those who get them, so one client must not be able to fill the others' queues. */
    private static final int MOST_EVENTS_A_SECOND = 1024;

    private record Forwarded(Errand errand, long tick) {}

    private final Room room;
    private final WorldState world;
    private final Seat seat;
    private final View view;
    private final Permits permits;
    private final long patience;
    private final NavigableMap<Long, Forwarded> forwarded = new TreeMap<>();
    private long lastCall;
    private long beatTick;
    private long eventsSecond;
    private int events;

    Proposals(Room room, Seat seat, View view) {
        this.room = room;
        this.world = room.world;
        this.seat = seat;
        this.view = view;
        this.permits = new Permits(room.game.writes, world, seat.player);
        this.patience = room.ticks().covering(room.game.settings().hostTimeout);
        beat();
    }

    void beat() {
        beatTick = world.tick();
    }

    /** Pings say only that the link is up. */
    boolean makesProgress() {
        long since = forwarded.isEmpty()
                ? beatTick
                : Math.min(beatTick, forwarded.firstEntry().getValue().tick());
        return world.tick() - since < patience;
    }

    void forward(Errand errand, Player sender) {
        Command command = errand.command;
        List<Long> follows = new ArrayList<>(List.of(
                errand.target.id(), Entity.WORLD.id(), world.avatar(sender).id()));
        command.type().wire().type().forEachEntity(command.value(), follows::add);
        forwarded.put(++lastCall, new Forwarded(errand, world.tick()));
        BitWriter out = Section.FORWARD
                .start()
                .uint(sender.id())
                .uint(errand.target.id())
                .uint(lastCall);
        follows.forEach(room.publisher::hurry);
        view.post(new Notice(
                Section.FORWARD, command.type().write(out, command.value()).toBytes(), follows, Entity.NONE));
    }

    void withdraw(Errand errand) {
        forwarded.values().removeIf(each -> each.errand() == errand);
    }

    void run(Proposal proposal) {
        view.marks.proposal();
        for (Proposal.Group group : proposal.groups()) {
            if (!commit(group)) {
                snapBack(group);
            }
        }
    }

    private boolean commit(Proposal.Group group) {
        boolean current = group.entries().stream().allMatch(this::current);
        Proposal.Answer answer = group.answer();
        if (answer == null) {
            return current && room.rules.runRepeating("onOwnerWrite", 1, tx -> apply(tx, group)) == null;
        }
        Forwarded asked = forwarded.get(answer.call());
        if (asked == null) {
            return false;
        }
        Errand errand = asked.errand();
        if (!current
                || answer.result().length == 0
                || !world.ownership(errand.target.id()).player().equals(seat.player)) {
            errand.withdraw();
            return false;
        }
        return errand.answer(tx -> {
                    Object result = resultOf(errand.command, answer);
                    apply(tx, group);
                    return result;
                })
                == null;
    }

    private @Nullable Object resultOf(Command command, Proposal.Answer answer) {
        try {
            BitReader in = new BitReader(answer.result());
            if (Section.read(in) != Section.RESULT) {
                throw BitReader.malformed("an answer is not a RESULT");
            }
            Result result = Result.read(in, room.game.vocabulary, lastCall);
            result.expect(command.type().name());
            return result.answer().get();
        } catch (Refusal refusal) {
            throw refusal;
        } catch (RuntimeException unreadable) {
            throw new Refusal(
                    Refusal.Kind.FAILED,
                    "the owner failed to handle " + command.type().name(),
                    null);
        }
    }

    private boolean current(Proposal.Entry entry) {
        return entry.action().holds(world, entry.id(), entry.epoch(), seat.player);
    }

    private boolean isHost() {
        return world.host().equals(seat.player);
    }

    private void apply(Transaction tx, Proposal.Group group) {
        tx.require(
                seat.presence() == Member.Presence.CONNECTED && (!seat.spectator || isHost()),
                "the writer is not playing");
        List<Write> writes = new ArrayList<>();
        for (Proposal.Entry entry : group.entries()) {
            tx.require(current(entry), "an entity is written after it has gone");
            Write write = room.game.writes.decode(entry, world);
            object(permits.objection(
                    write,
                    write.action() == Proposal.Action.SPAWN_AS_HOST
                            || world.ownership(write.id()).host()));
            apply(tx, write);
            writes.add(write);
        }
        new Soundness(room, tx, seat.player).check(writes);
        for (Proposal.Emitted event : group.events()) {
            object(Permits.objection(event, writes, isHost()));
            checkEvent(tx, event);
            tx.post(event);
        }
        tx.ownersChanges = tx.log().changes().size();
        if (tx.ownersChanges > 0 && !room.game.rules().onOwnerWrite.isEmpty()) {
            Diff written = tx.log().copy();
            room.game.rules().onOwnerWrite.forEach(hook -> hook.handle(tx, seat.player, written));
        }
        tx.afterCommit(() -> view.marks.carry(tx.log()));
    }

    private void apply(Transaction tx, Write write) {
        write.applyTo(tx.log(), world.components(), seat.player);
        Owner recipient = write.recipient();
        if (recipient != null) {
            Seat to = room.roster.find(recipient.player());
            tx.require(
                    recipient.equals(Owner.SERVER)
                            || (recipient.equals(Owner.HOST)
                                    ? room.game.settings().hosted
                                    : to != null && !to.spectator),
                    "there is no such owner to hand it to");
            tx.require(tx.exists(new Entity(write.id())), "what has gone cannot be handed over");
            tx.setOwner(new Entity(write.id()), recipient);
        }
    }

    private static void object(@Nullable String objection) {
        if (objection != null) {
            throw new Refusal(objection);
        }
    }

    private void checkEvent(Transaction tx, Proposal.Emitted event) {
        long second = world.tick() / room.ticks().perSecond();
        events = second == eventsSecond ? events + 1 : 1;
        eventsSecond = second;
        tx.require(events <= MOST_EVENTS_A_SECOND, "the writer emits too many events");
        new Command(0, event.type(), event.value()).decode();
    }

    /** The client has built on this group, so raising the epochs drops its later writes too, there and here. */
    private void snapBack(Proposal.Group group) {
        room.rules.run("a refused write", tx -> {
            for (Proposal.Entry entry : group.entries()) {
                boolean wrote = entry.action() == Proposal.Action.DESPAWN
                        || entry.recipient() != null
                        || !entry.changes().isEmpty();
                if (wrote && !entry.action().spawns() && current(entry)) {
                    room.owners.raise(tx, entry.id());
                }
                view.marks.carry(entry.id());
            }
        });
    }
}
