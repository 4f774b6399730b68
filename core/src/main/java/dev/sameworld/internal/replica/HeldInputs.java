package dev.sameworld.internal.replica;

import static java.util.Objects.requireNonNull;

import dev.sameworld.internal.message.MessageTable;
import dev.sameworld.internal.message.Terms;
import dev.sameworld.internal.type.Controls;
import dev.sameworld.internal.type.FieldError;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Protocol;
import dev.sameworld.internal.wire.Section;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** The player's controls. Only the latest value of each matters, except that no press of a button is lost. */
final class HeldInputs {
    /** A value is repeated after this part of the timeout, so that a late message or two does not release it. */
    private static final int RENEWALS_PER_TIMEOUT = 4;

    private record Due(MessageTable.Row type, Object latest, Object latched) {}

    private record Sent(Object value, long nanos) {}

    private final Terms terms;
    private final Map<Integer, Due> due = new TreeMap<>();
    private final Map<Integer, Sent> sent = new HashMap<>();

    HeldInputs(Terms terms) {
        this.terms = terms;
    }

    void give(MessageTable.Row type, Object frozen, long nowNanos) {
        Object value;
        try {
            value = requireNonNull(type.value()).mapper().toWire(frozen);
        } catch (FieldError unknownToTheServer) {
            return;
        }
        Due earlier = due.get(type.index());
        Sent last = sent.get(type.index());
        if (earlier == null
                && last != null
                && last.value().equals(value)
                && nowNanos - last.nanos() < terms.inputTimeout().toNanos() / RENEWALS_PER_TIMEOUT) {
            return;
        }
        int bytes = encode(type, value).length;
        if (bytes > Protocol.MAX_BATCH_BYTES) {
            throw new IllegalArgumentException(type.name() + " takes " + bytes + " bytes, and an input may take "
                    + Protocol.MAX_BATCH_BYTES + "; send it as a command");
        }
        Object latched = earlier == null ? value : Controls.latch(type.wire().type(), earlier.latched(), value);
        due.put(type.index(), new Due(type, value, latched));
    }

    boolean anyDue() {
        return !due.isEmpty();
    }

    void writeTo(BitWriter batch, long nowNanos) {
        for (Due input : new ArrayList<>(due.values())) {
            int index = input.type().index();
            byte[] section = encode(input.type(), input.latched());
            if (batch.byteLength() + section.length <= Protocol.MAX_BATCH_BYTES) {
                batch.raw(section);
                sent.put(index, new Sent(input.latched(), nowNanos));
                due.remove(index);
                // The release follows by itself, for a game that gives input only when a key changes.
                if (!input.latched().equals(input.latest())) {
                    due.put(index, new Due(input.type(), input.latest(), input.latest()));
                }
            }
        }
    }

    private static byte[] encode(MessageTable.Row type, Object value) {
        return type.write(Section.INPUT.start(), value).toBytes();
    }
}
