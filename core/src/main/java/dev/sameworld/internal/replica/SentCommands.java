package dev.sameworld.internal.replica;

import static java.util.Objects.requireNonNull;

import dev.sameworld.Disconnected;
import dev.sameworld.Refusal;
import dev.sameworld.UnknownOutcome;
import dev.sameworld.internal.message.Command;
import dev.sameworld.internal.message.MessageTable;
import dev.sameworld.internal.message.Result;
import dev.sameworld.internal.message.Terms;
import dev.sameworld.internal.message.Vocabulary;
import dev.sameworld.internal.type.FieldError;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.Protocol;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A client's commands, from the call to the result. It holds back those that the server has no room for. */
final class SentCommands {
    private static final int MAX_HELD = 4096;

    private static final class Pending {
        final MessageTable.Row type;
        final CompletableFuture<@Nullable Object> future = new CompletableFuture<>();
        final Object value;
        final long deadlineNanos;

        /** With the longest sequence number, as the real one is not known until it leaves. */
        final int bytes;

        Pending(MessageTable.Row type, Object value, long deadlineNanos) {
            this.type = type;
            this.value = value;
            this.deadlineNanos = deadlineNanos;
            this.bytes = new Command(Protocol.MAX_SAFE_INTEGER, type, value).encode().length;
        }
    }

    private final Terms terms;
    private final Deque<Pending> held = new ArrayDeque<>();
    private final Map<Long, Pending> sent = new LinkedHashMap<>();
    private long sentBytes;
    private long lastSequence;

    SentCommands(Terms terms) {
        this.terms = terms;
    }

    /** Throws a {@link Refusal} if the command cannot be sent. */
    CompletableFuture<@Nullable Object> add(MessageTable.Row type, Object command, long deadlineNanos) {
        Pending pending;
        try {
            pending = new Pending(type, requireNonNull(type.value()).encode(command), deadlineNanos);
        } catch (FieldError e) {
            throw new Refusal(Refusal.Kind.INVALID, e.getMessage(), null);
        }
        if (pending.bytes > terms.maxSectionBytes()) {
            throw new Refusal(
                    Refusal.Kind.INVALID,
                    type.name() + " takes " + pending.bytes + " bytes, over the server's limit of "
                            + terms.maxSectionBytes(),
                    null);
        }
        if (held.size() >= MAX_HELD) {
            throw new Refusal(Refusal.Kind.BUSY, MAX_HELD + " commands are waiting to be sent", null);
        }
        held.add(pending);
        return pending.future;
    }

    /** The next COMMAND section, if the server has room for it. */
    byte @Nullable [] next() {
        Pending pending = held.peek();
        if (pending == null
                || sent.size() >= terms.maxPendingCommands()
                || sentBytes + pending.bytes > terms.maxSectionBytes()) {
            return null;
        }
        sent.put(++lastSequence, held.remove());
        sentBytes += pending.bytes;
        return new Command(lastSequence, pending.type, pending.value).encode();
    }

    /** Reads a RESULT, and returns what hands it to the game. */
    Runnable readResult(BitReader in, Vocabulary vocabulary) {
        Result result = Result.read(in, vocabulary, lastSequence);
        Pending pending = sent.get(result.sequence());
        if (pending == null) {
            return () -> {};
        }
        result.expect(pending.type);
        return () -> {
            sent.remove(result.sequence());
            sentBytes -= pending.bytes;
            try {
                pending.future.complete(result.answer().get());
            } catch (RuntimeException refusal) {
                pending.future.completeExceptionally(refusal);
            }
        };
    }

    boolean anyPending() {
        return !held.isEmpty() || !sent.isEmpty();
    }

    /** One that was sent keeps its place in the window until its result comes. */
    void expire(long nowNanos) {
        if (anyPending()) {
            fail(pending -> nowNanos - pending.deadlineNanos >= 0, " had no result in time");
        }
    }

    void abandon(Disconnected why) {
        fail(pending -> true, " had no result before the connection ended: " + why.getMessage());
        sent.clear();
    }

    private void fail(Predicate<Pending> over, String problem) {
        // Collected first, since a future's callback may send another command.
        List<Pending> failed = Stream.concat(sent.values().stream(), held.stream())
                .filter(pending -> over.test(pending) && !pending.future.isDone())
                .collect(Collectors.toList());
        held.removeIf(over);
        failed.forEach(
                pending -> pending.future.completeExceptionally(new UnknownOutcome(pending.type.name() + problem)));
    }
}
