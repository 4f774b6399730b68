package dev.sameworld.internal.room;

import static java.util.Objects.requireNonNull;

import dev.sameworld.Entity;
import dev.sameworld.Refusal;
import dev.sameworld.internal.game.Binding;
import dev.sameworld.internal.game.Rules;
import dev.sameworld.internal.message.Command;
import dev.sameworld.internal.type.FieldError;
import dev.sameworld.internal.view.Notice;
import dev.sameworld.internal.view.View;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.Section;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs one connection's commands in order, and gives each one result. */
final class Commands {
    private final Room room;
    private final Seat seat;
    private final View view;
    private long lastSequence;

    Commands(Room room, Seat seat, View view) {
        this.room = room;
        this.seat = seat;
        this.view = view;
    }

    Command read(BitReader in) {
        int limit = room.directory.limits.maxPendingCommands();
        if (view.unsentResults() >= limit) {
            throw Inbox.tooFast("more than " + limit + " commands without waiting for their results");
        }
        return Command.read(in, room.game.vocabulary, ++lastSequence);
    }

    void run(Command command) {
        String label = "command " + command.type().name();
        Throwable failure = room.rules.run(label, tx -> {
            Object result = handler(command).run(tx, seat.player, command.decode());
            byte[] section = command.done(result);
            List<Long> follows = concerned(tx, command, result);
            tx.afterCommit(() -> {
                follows.forEach(room.publisher::hurry);
                post(section, follows);
            });
        });
        if (failure != null) {
            post(refuse(command, label, failure), List.of());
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
        }
        if (!seat.maySend(room.game.rules(), type)) {
            throw new Refusal("a spectator cannot send " + command.type().name());
        }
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

    private byte[] refuse(Command command, String label, Throwable failure) {
        try {
            return command.refused(asRefusal(command, failure), room.game.vocabulary);
        } catch (RuntimeException badDetail) {
            room.report(label, badDetail);
            return command.refused(failed(command), room.game.vocabulary);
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

    private void post(byte[] section, List<Long> follows) {
        view.post(new Notice(Section.RESULT, section, follows, Entity.NONE));
    }
}
