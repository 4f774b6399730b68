package dev.sameworld.internal.replica;

import dev.sameworld.internal.game.Ticks;
import dev.sameworld.internal.message.Terms;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.PartCutter;
import dev.sameworld.internal.wire.Protocol;
import org.jspecify.annotations.Nullable;

/** Packs inputs, results and commands into one message a tick. Inputs go first, so a large command never holds them up. */
final class Uplink {
    final HeldInputs inputs;
    final SentCommands commands;
    final Answers answers;
    private final Leg leg;
    private final long intervalNanos;
    private boolean started;
    private long nextBatchNanos;

    /** A section that has been taken, but did not fit in its batch; or the rest of one that is going in parts. */
    private byte @Nullable [] leftOver;

    private @Nullable PartCutter cutter;

    Uplink(Leg leg, SentCommands commands, Answers answers) {
        Terms terms = leg.terms;
        this.leg = leg;
        this.inputs = new HeldInputs(terms);
        this.commands = commands;
        this.answers = answers;
        this.intervalNanos =
                Ticks.NANOS_PER_SECOND / Math.min(terms.schema().tickRate(), Protocol.MAX_BATCHES_PER_SECOND);
    }

    /** Writes into an empty message. */
    void writeIfDue(BitWriter batch, long nowNanos) {
        long late = started ? nowNanos - nextBatchNanos : intervalNanos;
        if (late < 0) {
            return;
        }
        write(batch, nowNanos);
        if (batch.byteLength() > 0) {
            // Keeping to the beat stops frames that fall just short of it from slowing the batches down.
            nextBatchNanos = (late < intervalNanos / 2 ? nextBatchNanos : nowNanos) + intervalNanos;
            started = true;
        }
    }

    void write(BitWriter batch, long nowNanos) {
        commands.writeReceipts(batch, nowNanos);
        inputs.writeTo(batch, nowNanos);
        while (true) {
            int room = Protocol.MAX_BATCH_BYTES - batch.byteLength();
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
        return section == null ? commands.next(leg) : section;
    }
}
