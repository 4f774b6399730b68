package dev.sameworld.internal.room;

import static java.util.Objects.requireNonNull;

import dev.sameworld.Bytes;
import dev.sameworld.Disconnected;
import dev.sameworld.Entity;
import dev.sameworld.Refusal;
import dev.sameworld.internal.game.Binding;
import dev.sameworld.internal.game.Ledger;
import dev.sameworld.internal.game.Member;
import dev.sameworld.internal.game.Rules;
import dev.sameworld.internal.message.Command;
import dev.sameworld.internal.message.Intent;
import dev.sameworld.internal.message.Receipt;
import dev.sameworld.internal.type.FieldError;
import dev.sameworld.internal.view.Notice;
import dev.sameworld.internal.view.View;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.Protocol;
import dev.sameworld.internal.wire.Section;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs one connection's commands in order. Each gets one result, which the player's ledger keeps until the client has it. */
final class Commands {
    private final Room room;
    private final Seat seat;
    private final View view;

    /** How many results wait for the disk. */
    private int unsaved;

    /** Commands that are read may wait behind steps before they run. */
    private int waiting;

    private long lastRead;

    Commands(Room room, Seat seat, View view) {
        this.room = room;
        this.seat = seat;
        this.view = view;
    }

    Ledger ledger() {
        return (Ledger) requireNonNull(room.world.read(seat.player.id(), room.world.components().ledger));
    }

    /** A save is of a tick's end, so this need not be part of the command's own transaction to be in the same one. */
    private void write(Ledger ledger) {
        room.world.write(seat.player.id(), room.world.components().ledger, ledger);
        room.storage().changed(seat.player.id(), room.world.components().ledger);
    }

    /** Sends what an earlier connection of this login missed. Throws {@link Disconnected} if that cannot be done. */
    void resend() {
        ledger().receipts().forEach((sequence, receipt) -> postWhenSaved(result(sequence, receipt, List.of())));
    }

    void received(long sequence) {
        if (ledger().receipts().containsKey(sequence)) {
            write(ledger().keeping(each -> each != sequence));
        }
    }

    Command read(BitReader in) {
        int limit = room.directory.limits.maxPendingCommands();
        if (waiting + Math.max(ledger().receipts().size(), unsaved + view.unsentResults()) >= limit) {
            throw Inbox.tooFast("more than " + limit + " commands without waiting for their results");
        }
        Command command = Command.read(
                in, room.game.vocabulary, Math.max(lastRead, ledger().lastSequence()) + 1, Protocol.MAX_SAFE_INTEGER);
        lastRead = command.sequence();
        waiting++;
        return command;
    }

    void run(Command command, Intent intent) {
        waiting--;
        seat.lag = intent.seen().lagAt(room.world.tick());
        if (command.type().predicted()) {
            view.marks.command(command.sequence());
        }
        String label = "command " + command.type().name();
        Throwable failure = room.rules.run(label, tx -> {
            tx.claim(intent.claim());
            Object result = handler(command).run(tx, seat.player, command.decode());
            Bytes receipt = Receipt.done(command.type(), result);
            List<Long> follows = concerned(tx, command, result);
            tx.afterCommit(() -> {
                follows.forEach(room.publisher::hurry);
                if (command.type().predicted()) {
                    view.marks.carry(tx.log());
                }
                postWhenSaved(record(command, receipt, follows));
            });
        });
        if (failure == null) {
            return;
        }
        // A refusal changed nothing, so it waits only to keep its place, and not behind a store that has failed.
        Notice refusal = record(command, refuse(command, label, failure), List.of());
        if (unsaved > 0 && room.storage().problem() == null) {
            postWhenSaved(refusal);
        } else {
            view.post(refusal);
        }
    }

    private Rules.CommandRule handler(Command command) {
        Class<?> type = requireNonNull(command.type().value()).local().javaClass();
        Rules.CommandRule handler = room.game.rules().commands.get(type);
        if (handler == null) {
            throw new Refusal(
                    Refusal.Kind.UNSUPPORTED,
                    "the server has no handler for " + command.type().name(),
                    null);
        } else if (!seat.maySend(type)) {
            throw new Refusal("a spectator cannot send " + command.type().name());
        } else if (seat.presence() == Member.Presence.TRAVELLING) {
            throw new Refusal(Refusal.Kind.BUSY, "the player is on the way to another room", null);
        }
        room.rules.requireWorkingStore();
        return handler;
    }

    /** A sender who has the result can rely on seeing what the command changed, and what the result names. */
    private static List<Long> concerned(Transaction tx, Command command, @Nullable Object result) {
        Set<Long> ids = new LinkedHashSet<>();
        tx.log().changes().forEach(change -> ids.add(change.id()));
        Binding binding = command.type().result();
        if (binding != null) {
            binding.wire().forEachEntity(binding.encode(result), ids::add);
        }
        return new ArrayList<>(ids);
    }

    private Bytes refuse(Command command, String label, Throwable failure) {
        try {
            return Receipt.refused(command.type(), asRefusal(command, failure), room.game.vocabulary);
        } catch (RuntimeException badDetail) {
            room.report(label, badDetail);
            return Receipt.refused(command.type(), failed(command), room.game.vocabulary);
        }
    }

    /** An error's own words stay in the log, as they may hold a value that the sender may not see. */
    private static Refusal asRefusal(Command command, Throwable failure) {
        if (failure instanceof FieldError field) {
            return new Refusal(Refusal.Kind.INVALID, field.path() + " would be outside its limits", null);
        }
        return failure instanceof Refusal refusal ? refusal : failed(command);
    }

    private static Refusal failed(Command command) {
        return new Refusal(
                Refusal.Kind.FAILED,
                "the server failed to handle " + command.type().name(),
                null);
    }

    private Notice record(Command command, Bytes receipt, List<Long> follows) {
        write(ledger().with(command.sequence(), receipt));
        return result(command.sequence(), receipt, follows);
    }

    private Notice result(long sequence, Bytes receipt, List<Long> follows) {
        return new Notice(
                Section.RESULT, Receipt.toSection(receipt, sequence, room.game.vocabulary), follows, Entity.NONE);
    }

    private void postWhenSaved(Notice result) {
        unsaved++;
        room.storage().whenSaved(() -> {
            unsaved--;
            view.post(result);
        });
    }
}
