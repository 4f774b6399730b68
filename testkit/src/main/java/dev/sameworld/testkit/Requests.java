package dev.sameworld.testkit;

import dev.sameworld.Refusal;
import dev.sameworld.internal.game.MessageTypes;
import dev.sameworld.internal.game.Take;
import dev.sameworld.internal.game.ValueType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** The commands that one client sent to one room, in order, and what it was told of each. */
final class Requests {
    private enum Outcome {
        WAITING,
        CONFIRMED,
        /** Refused, or never sent. */
        NO_EFFECT,
        UNKNOWN
    }

    final class Sent {
        private Object command;
        private Outcome outcome = Outcome.NO_EFFECT;

        private Sent(Object command) {
            this.command = command;
        }

        @SuppressWarnings("FutureReturnValueIgnored")
        void awaits(CompletableFuture<?> result) {
            if (result.isDone()) {
                return;
            }
            outcome = Outcome.WAITING;
            ValueType type = typeOf(command);
            command = type == null ? command : type.fromWire(type.toWire(type.freeze(command)));
            result.whenComplete((value, failure) -> outcome = outcomeOf(failure));
        }

        private Outcome outcomeOf(@Nullable Throwable failure) {
            if (failure == null) {
                // Taking what one has already succeeds, and runs no hook.
                return command instanceof Take ? Outcome.UNKNOWN : Outcome.CONFIRMED;
            }
            Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
            return cause instanceof Refusal ? Outcome.NO_EFFECT : Outcome.UNKNOWN;
        }

        private boolean is(Object saved) {
            ValueType type = typeOf(command);
            return command.getClass() == saved.getClass()
                    && (type == null || type.form().same(command, saved));
        }
    }

    private final MessageTypes types;
    private final List<Sent> all = new ArrayList<>();

    Requests(MessageTypes types) {
        this.types = types;
    }

    private @Nullable ValueType typeOf(Object command) {
        return command.equals(CommandCheck.AN_EDIT)
                ? null
                : types.of(command.getClass()).value();
    }

    Sent add(Object command) {
        Sent sent = new Sent(command);
        all.add(sent);
        return sent;
    }

    @Nullable
    Object firstUnanswered() {
        for (Sent sent : all) {
            if (sent.outcome == Outcome.WAITING) {
                return sent.command;
            }
        }
        return null;
    }

    /**
     * The history must be the confirmed commands and any of those whose outcome is unknown, in order. Equal commands may be matched
     * in several ways, so this follows every length of the history that the commands so far can explain.
     */
    @Nullable
    String mismatch(List<Object> history) {
        BitSet explained = new BitSet();
        explained.set(0);
        for (Sent sent : all) {
            if (sent.outcome != Outcome.NO_EFFECT) {
                BitSet next = sent.outcome == Outcome.CONFIRMED ? new BitSet() : (BitSet) explained.clone();
                explained.stream()
                        .filter(length -> length < history.size() && sent.is(history.get(length)))
                        .forEach(length -> next.set(length + 1));
                if (next.isEmpty()) {
                    return "has " + describe(history, explained.length() - 1) + " in place of "
                            + Texts.brief(sent.command) + ", which was confirmed";
                }
                explained = next;
            }
        }
        return explained.get(history.size()) ? null : "has " + describe(history, explained.length() - 1);
    }

    private String describe(List<Object> history, int place) {
        if (place == history.size()) {
            return "nothing";
        }
        Object saved = history.get(place);
        List<Sent> equal = all.stream().filter(sent -> sent.is(saved)).toList();
        long times = history.stream()
                .filter(each -> !equal.isEmpty() && equal.get(0).is(each))
                .count();
        long allowed =
                equal.stream().filter(sent -> sent.outcome != Outcome.NO_EFFECT).count();
        return Texts.brief(saved)
                + (equal.isEmpty()
                        ? " (never sent)"
                        : allowed == 0 ? " (refused)" : times > allowed ? " (once too often)" : "");
    }
}
