package dev.sameworld.internal.room;

import dev.sameworld.Entity;
import dev.sameworld.Outcome;
import dev.sameworld.Player;
import dev.sameworld.Refusal;
import dev.sameworld.Tx;
import dev.sameworld.UnknownOutcome;
import dev.sameworld.internal.message.Command;
import dev.sameworld.internal.message.MessageTable;
import dev.sameworld.internal.message.Result;
import dev.sameworld.internal.view.Notice;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.Bounds;
import dev.sameworld.internal.wire.Section;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The commands that a room has sent to one connection, and still waits on. */
final class Calls {
    /** The value is a wire value. */
    record Call(MessageTable.Row type, Object value, long deadlineTick, BiConsumer<Tx, Outcome<?>> then) {}

    private final Room room;
    private final Player player;
    private final Map<Long, Call> pending = new LinkedHashMap<>();
    private long lastSequence;

    Calls(Room room, Player player) {
        this.room = room;
        this.player = player;
    }

    static void place(Room room, @Nullable Session session, Call call) {
        if (session == null) {
            refuseLater(room, call, new Refusal("the player is not connected"));
        } else if (session.calls.pending.size() >= room.directory.limits.maxPendingCommands()) {
            refuseLater(
                    room,
                    call,
                    new Refusal(
                            Refusal.Kind.BUSY,
                            "the player has too many calls to answer"
                                    + Bounds.cite("maxPendingCommands", session.calls.pending.size()),
                            null));
        } else {
            session.calls.send(call);
            session.rouse();
        }
    }

    private void send(Call call) {
        pending.put(++lastSequence, call);
        List<Long> named = new ArrayList<>();
        call.type().wire().type().forEachEntity(call.value(), named::add);
        byte[] section = new Command(lastSequence, call.type(), call.value()).encode();
        room.roster.post(player, new Notice(Section.COMMAND, section, named, Entity.NONE));
    }

    boolean anyPending() {
        return !pending.isEmpty();
    }

    Result read(BitReader in) {
        return Result.read(in, room.game.vocabulary, lastSequence);
    }

    /** An answer that comes after its timeout is ignored. */
    void answer(Result result) {
        Call call = pending.get(result.sequence());
        if (call != null) {
            result.expect(call.type().name());
            pending.remove(result.sequence());
            finish(room, call, Ended.of(result.answer()::get));
        }
    }

    void expire() {
        if (pending.isEmpty()) {
            return;
        }
        for (Long sequence : new ArrayList<>(pending.keySet())) {
            Call call = pending.get(sequence);
            if (call != null && call.deadlineTick() <= room.world.tick()) {
                pending.remove(sequence);
                finish(
                        room,
                        call,
                        new Ended<>(null, new UnknownOutcome(call.type().name() + " was not answered in time")));
            }
        }
    }

    void abandon() {
        pending.values()
                .forEach(call ->
                        failLater(room, call, new UnknownOutcome("the connection ended before an answer came")));
        pending.clear();
    }

    /** In the next tick, so that a rule that always calls again cannot keep this one from ending. */
    private static void refuseLater(Room room, Call call, Refusal refusal) {
        room.mailbox.post(() -> finish(room, call, new Ended<>(null, refusal)));
    }

    /** Within this tick, so that no save holds an action that waits on a connection that has ended. */
    private static void failLater(Room room, Call call, RuntimeException failure) {
        room.rules.afterEffects(() -> finish(room, call, new Ended<>(null, failure)));
    }

    private static void finish(Room room, Call call, Outcome<?> outcome) {
        room.rules.run("the rule after " + call.type().name(), tx -> call.then().accept(tx, outcome));
    }
}
