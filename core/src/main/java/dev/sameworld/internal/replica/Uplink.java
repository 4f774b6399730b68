package dev.sameworld.internal.replica;

import static java.util.Objects.requireNonNull;

import dev.sameworld.internal.game.Ticks;
import dev.sameworld.internal.message.MessageTable;
import dev.sameworld.internal.message.Terms;
import dev.sameworld.internal.owner.Outgoing;
import dev.sameworld.internal.type.FieldError;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.PartCutter;
import dev.sameworld.internal.wire.Protocol;
import dev.sameworld.internal.wire.Section;
import org.jspecify.annotations.Nullable;

/** Packs inputs, steps, results, proposals and commands into one message a tick. A large command never holds inputs or steps up. */
final class Uplink {
    /** A slow tick does not slow a large section down. */
    private static final long PART_INTERVAL_NANOS = Ticks.NANOS_PER_SECOND / Protocol.MAX_BATCHES_PER_SECOND;

    final HeldInputs inputs;
    final Steps steps;
    final SentCommands commands;
    final Answers answers;
    private final Leg leg;
    private final long intervalNanos;
    private boolean started;
    private long nextBatchNanos;
    private boolean ownersTicked;
    private boolean beatDue;
    private boolean mayPropose;

    /** A section that has been taken, but did not fit in its batch; or the rest of one that is going in parts. */
    private byte @Nullable [] leftOver;

    private @Nullable PartCutter cutter;

    Uplink(Leg leg, SentCommands commands, Answers answers) {
        Terms terms = leg.terms;
        this.leg = leg;
        this.inputs = new HeldInputs(leg);
        this.steps = new Steps(leg);
        this.commands = commands;
        this.answers = answers;
        this.intervalNanos =
                Ticks.NANOS_PER_SECOND / Math.min(terms.schema().tickRate(), Protocol.MAX_BATCHES_PER_SECOND);
    }

    void give(MessageTable.Row type, Object frozen, long nowNanos) {
        Object value;
        try {
            value = requireNonNull(type.value()).mapper().toWire(frozen);
        } catch (FieldError unknownToTheServer) {
            return;
        }
        boolean predicted = leg.ahead != null && leg.ahead.predictor.predicts(type, true);
        BitWriter section = HeldInputs.encode(leg, type, value, leg.seen());
        int bytes = section.byteLength();
        int most = predicted ? Protocol.MAX_PREDICTED_INPUT_BYTES : Protocol.MAX_BATCH_BYTES;
        if (bytes > most) {
            throw new IllegalArgumentException(type.name() + " takes " + bytes + " bytes, and "
                    + (predicted ? "a predicted" : "an") + " input may take " + most + "; send it as a command");
        } else if (section.values() > leg.terms.maxValues()) {
            throw new IllegalArgumentException(type.name() + " has " + section.values()
                    + " items, records and fields, and an input may have " + leg.terms.maxValues());
        } else if (predicted) {
            steps.give(type, value, nowNanos);
        } else {
            inputs.give(type, value, nowNanos);
        }
    }

    void ownersTicked(boolean beat) {
        ownersTicked = true;
        beatDue |= beat;
    }

    /** Writes into an empty message. */
    void writeIfDue(BitWriter batch, long nowNanos) {
        long late = started ? nowNanos - nextBatchNanos : intervalNanos;
        // Steps and owners' ticks have a rhythm of their own, and waiting for a second one would add up to a tick to
        // each.
        boolean ticked = steps.running() ? steps.anyUnsent() : ownersTicked;
        ownersTicked = false;
        boolean inStep = cutter == null
                && (steps.running() || (leg.ahead != null && leg.ahead.desk.outgoing.anyWaiting()))
                && leg.terms.schema().tickRate() <= Protocol.MAX_BATCHES_PER_SECOND;
        if (inStep ? !ticked : late < 0) {
            return;
        }
        write(batch, nowNanos, leg.ahead != null && !leg.ahead.desk.outgoing.congested());
        if (batch.byteLength() > 0) {
            // Keeping to the beat stops frames that fall just short of it from slowing the batches down.
            long interval = cutter == null ? intervalNanos : PART_INTERVAL_NANOS;
            nextBatchNanos = (!inStep && late < interval / 2 ? nextBatchNanos : nowNanos) + interval;
            started = true;
        }
    }

    void write(BitWriter batch, long nowNanos, boolean withProposal) {
        commands.writeReceipts(batch, nowNanos);
        leg.replica.chunks.writeTo(batch);
        if (beatDue) {
            beatDue = false;
            Section.BEAT.start(batch).pad();
        }
        mayPropose = withProposal;
        inputs.writeTo(batch, nowNanos);
        writeSections(batch);
        steps.writeUpTo(Long.MAX_VALUE, batch);
    }

    /** A command follows the steps taken before it. Later ones follow it, unless it has to wait. */
    private void writeSections(BitWriter batch) {
        while (steps.writeUpTo(leftOver == null && cutter == null ? commands.stepsBeforeNext(leg) : 0, batch)) {
            int room = Protocol.MAX_BATCH_BYTES - batch.byteLength() - steps.reservedBytes();
            if (cutter != null) {
                if (room <= PartCutter.OVERHEAD_BYTES || !cutter.writeNext(batch, room - PartCutter.OVERHEAD_BYTES)) {
                    return;
                }
                cutter = null;
                continue;
            }
            byte[] section = next();
            if (section == null) {
                return;
            } else if (section.length <= room) {
                batch.raw(section);
            } else if (section.length > Protocol.MAX_BATCH_BYTES / 2) {
                cutter = new PartCutter(section);
            } else {
                leftOver = section;
                return;
            }
        }
    }

    private byte @Nullable [] next() {
        byte[] section = leftOver == null ? answers.next() : leftOver;
        leftOver = null;
        if (section == null && leg.simulating != null) {
            section = leg.simulating.follower.nextSection();
        }
        Outgoing writes = leg.ahead == null ? null : leg.ahead.desk.outgoing;
        // A command may name what a write before it spawned.
        if (section == null && (writes == null || writes.allSentUpTo(commands.writesBeforeNext(leg)))) {
            section = commands.next(leg);
        }
        if (section == null && writes != null && mayPropose) {
            mayPropose = false;
            section = writes.next();
        }
        return section;
    }
}
