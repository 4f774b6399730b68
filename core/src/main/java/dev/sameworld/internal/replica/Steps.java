package dev.sameworld.internal.replica;

import static java.util.Objects.requireNonNull;

import dev.sameworld.internal.game.Ticks;
import dev.sameworld.internal.message.Intent;
import dev.sameworld.internal.message.MessageTable;
import dev.sameworld.internal.message.Seen;
import dev.sameworld.internal.type.Controls;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Protocol;
import dev.sameworld.internal.wire.Section;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Turns the predicted inputs, given at any frame rate, into one step a tick. */
final class Steps {
    /** The values are wire values. */
    record Step(Map<MessageTable.Row, Object> values, long dueNanos) {}

    private static final class Held {
        final MessageTable.Row type;
        Object latest;

        /** The latest value with every button pressed since the last step. */
        Object latched;

        /** Whether it has been given since the last step. */
        boolean fresh;

        long givenNanos;

        @Nullable
        Object sent;

        long sentNanos;

        Held(MessageTable.Row type, Object value) {
            this.type = type;
            this.latest = value;
            this.latched = value;
        }
    }

    private final Leg leg;
    private final long tickNanos;
    private final long timeoutNanos;
    private final Map<Integer, Held> held = new TreeMap<>();
    private final Deque<byte[]> unsent = new ArrayDeque<>();
    private Seen seen = new Seen(0, 0);
    private boolean running;
    private long nextNanos;
    private long taken;
    private long lastWithNews;
    private long applied;

    Steps(Leg leg) {
        this.leg = leg;
        this.tickNanos = new Ticks(leg.terms.schema().tickRate()).toNanos(1);
        this.timeoutNanos = leg.terms.inputTimeout().toNanos();
    }

    void give(MessageTable.Row type, Object value, long nowNanos) {
        Held input = held.computeIfAbsent(type.index(), index -> new Held(type, value));
        input.latched = input.fresh ? Controls.latch(type.wire().type(), input.latched, value) : value;
        input.fresh = true;
        input.latest = value;
        input.givenNanos = nowNanos;
        seen = leg.seen();
        if (!running) {
            running = true;
            nextNanos = taken == 0 || nowNanos - nextNanos > 0 ? nowNanos : nextNanos;
        }
    }

    /** The next step, if its time has come. It must be followed by {@link #send}. */
    @Nullable
    Step take(long nowNanos) {
        if (!running || nowNanos - nextNanos < 0) {
            return null;
        }
        long dueNanos = nowNanos - Math.min(nowNanos - nextNanos, Protocol.STEPS_AHEAD.toNanos());
        nextNanos = dueNanos + tickNanos;
        running = false;
        Map<MessageTable.Row, Object> values = new LinkedHashMap<>();
        for (Held input : held.values()) {
            if (input.fresh || nowNanos - input.givenNanos < timeoutNanos) {
                running = true;
            } else {
                input.latest = Controls.neutral(input.type.wire().type(), input.latest);
            }
            values.put(input.type, input.fresh ? input.latched : input.latest);
            input.fresh = false;
        }
        return new Step(values, dueNanos);
    }

    void send(Step step, List<Long> claim) {
        BitWriter out = new BitWriter();
        taken++;
        for (Held input : held.values()) {
            Object value = requireNonNull(step.values().get(input.type));
            boolean changed = !value.equals(input.sent);
            if (changed || step.dueNanos() - input.sentNanos >= timeoutNanos / HeldInputs.RENEWALS_PER_TIMEOUT) {
                out.raw(HeldInputs.encode(leg, input.type, value, seen).toBytes());
                input.sent = value;
                input.sentNanos = step.dueNanos();
            }
            lastWithNews = changed ? taken : lastWithNews;
        }
        unsent.add(new Intent(seen, claim)
                .write(Section.STEP.start(out), leg.vocabulary, true)
                .toBytes());
    }

    boolean running() {
        return running;
    }

    long taken() {
        return taken;
    }

    long unconfirmed() {
        return taken - applied;
    }

    void applied(long steps) {
        applied += steps;
    }

    boolean anyUnsent() {
        return !unsent.isEmpty();
    }

    /** What the steps that wait need of a batch. They leave at least half of it to the rest. */
    int reservedBytes() {
        return Math.min(
                Protocol.MAX_BATCH_BYTES / 2,
                unsent.stream().mapToInt(step -> step.length).sum());
    }

    /** Writes those that fit, up to this one, and returns whether that was all of them. */
    boolean writeUpTo(long last, BitWriter batch) {
        while (!unsent.isEmpty() && taken - unsent.size() < last) {
            if (batch.byteLength() + unsent.element().length > Protocol.MAX_BATCH_BYTES) {
                return false;
            }
            batch.raw(unsent.remove());
        }
        return true;
    }

    /** Whether a change of the controls has yet to be confirmed. */
    boolean busy() {
        return applied < lastWithNews
                || held.values().stream()
                        .anyMatch(input -> !(input.fresh ? input.latched : input.latest).equals(input.sent));
    }
}
