package dev.sameworld.cli.connect;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.sameworld.Refusal;
import dev.sameworld.UnknownOutcome;
import dev.sameworld.internal.game.MessageTypes.MessageType;
import dev.sameworld.internal.game.ValueType;
import dev.sameworld.internal.message.Result.ClasslessDetail;
import dev.sameworld.internal.replica.ClientSession;
import dev.sameworld.internal.type.FieldError;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** Numbers commands from 1, and prints one result for each, in that order. */
final class PendingCommands {
    /** As many as a server lets wait by default. */
    static final int WINDOW = 128;

    private record Pending(
            long number, @Nullable ValueType resultType, CompletableFuture<@Nullable Object> outcome, long sentNanos) {}

    private final ClientSession session;
    private final Transcript transcript;
    private final Duration timeout;
    private final Deque<Pending> pending = new ArrayDeque<>();
    private long count;
    private long answeredNanos = System.nanoTime();

    PendingCommands(ClientSession session, Transcript transcript, Duration timeout) {
        this.session = session;
        this.transcript = transcript;
        this.timeout = timeout;
    }

    boolean hasRoom() {
        return pending.size() < WINDOW;
    }

    boolean isEmpty() {
        return pending.isEmpty();
    }

    void send(Instruction command) {
        try {
            MessageType type = command.typeAmong(session.types().commands());
            Object value = command.valueOf(type);
            add(type.result(), session.send(type, value, ChronoUnit.FOREVER.getDuration()));
        } catch (BadLine unknown) {
            refuse(Refusal.Kind.UNSUPPORTED, unknown);
        } catch (FieldError invalid) {
            refuse(Refusal.Kind.INVALID, invalid);
        }
    }

    private void refuse(Refusal.Kind kind, RuntimeException problem) {
        CompletableFuture<@Nullable Object> refused = new CompletableFuture<>();
        refused.completeExceptionally(new Refusal(kind, String.valueOf(problem.getMessage()), null));
        add(null, refused);
    }

    private void add(@Nullable ValueType resultType, CompletableFuture<@Nullable Object> outcome) {
        pending.add(new Pending(++count, resultType, outcome, System.nanoTime()));
    }

    void printResults() {
        long now = System.nanoTime();
        while (!pending.isEmpty()) {
            Pending first = pending.element();
            if (first.outcome().isDone()) {
                answeredNanos = now;
                print(first);
            } else if (overdue(first, now)) {
                transcript.unknown(first.number(), "no result came within " + timeout.toMillis() + " ms");
            } else {
                return;
            }
            pending.remove();
        }
    }

    /** Time spent behind others that are being answered does not count, so a slow server only slows a long input. */
    private boolean overdue(Pending command, long nowNanos) {
        return Math.min(nowNanos - command.sentNanos(), nowNanos - answeredNanos) >= timeout.toNanos();
    }

    private void print(Pending command) {
        try {
            Object value = command.outcome().join();
            ValueType type = command.resultType();
            transcript.done(
                    command.number(), value == null || type == null ? null : JsonWriter.write(type.type(), value));
        } catch (CompletionException e) {
            if (e.getCause() instanceof Refusal refusal) {
                transcript.refused(command.number(), refusal, detailOf(refusal));
            } else if (e.getCause() instanceof UnknownOutcome unknown) {
                transcript.unknown(command.number(), String.valueOf(unknown.getMessage()));
            } else {
                throw e;
            }
        }
    }

    private @Nullable JsonNode detailOf(Refusal refusal) {
        ClasslessDetail detail = refusal.detail(ClasslessDetail.class).orElse(null);
        if (detail == null) {
            return null;
        }
        String name = detail.type();
        ValueType type = requireNonNull(session.types().refusals().named(name)).value();
        return JsonNodeFactory.instance.objectNode().set(name, JsonWriter.write(type.type(), detail.value()));
    }
}
