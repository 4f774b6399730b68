package dev.sameworld.internal.replica;

import dev.sameworld.internal.message.MessageTable;
import dev.sameworld.internal.message.Seen;
import dev.sameworld.internal.type.Controls;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Protocol;
import dev.sameworld.internal.wire.Section;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** The controls that are not predicted. Only the latest value of each matters, except that no press of a button is lost. */
final class HeldInputs {
    /** A value is repeated after this part of the timeout, so that a late message or two does not release it. */
    static final int RENEWALS_PER_TIMEOUT = 4;

    private record Due(MessageTable.Row type, Object latest, Object latched, Seen seen) {}

    private record Sent(Object value, long nanos) {}

    private final Leg leg;
    private final Map<Integer, Due> due = new TreeMap<>();
    private final Map<Integer, Sent> sent = new HashMap<>();

    HeldInputs(Leg leg) {
        this.leg = leg;
    }

    void give(MessageTable.Row type, Object value, long nowNanos) {
        Due earlier = due.get(type.index());
        Sent last = sent.get(type.index());
        if (earlier == null
                && last != null
                && last.value().equals(value)
                && nowNanos - last.nanos() < leg.terms.inputTimeout().toNanos() / RENEWALS_PER_TIMEOUT) {
            return;
        }
        Object latched = earlier == null ? value : Controls.latch(type.wire().type(), earlier.latched(), value);
        due.put(type.index(), new Due(type, value, latched, leg.seen()));
    }

    boolean anyDue() {
        return !due.isEmpty();
    }

    void writeTo(BitWriter batch, long nowNanos) {
        for (Due input : new ArrayList<>(due.values())) {
            int index = input.type().index();
            byte[] section =
                    encode(leg, input.type(), input.latched(), input.seen()).toBytes();
            if (batch.byteLength() + section.length <= Protocol.MAX_BATCH_BYTES) {
                batch.raw(section);
                sent.put(index, new Sent(input.latched(), nowNanos));
                due.remove(index);
                // The release follows by itself, for a game that gives input only when a key changes.
                if (!input.latched().equals(input.latest())) {
                    due.put(index, new Due(input.type(), input.latest(), input.latest(), leg.seen()));
                }
            }
        }
    }

    static BitWriter encode(Leg leg, MessageTable.Row type, Object value, Seen seen) {
        return seen.write(type.write(Section.INPUT.start(), value), leg.vocabulary);
    }
}
