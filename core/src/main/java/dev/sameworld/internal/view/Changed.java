package dev.sameworld.internal.view;

import dev.sameworld.internal.delta.DeltaStream;
import dev.sameworld.internal.delta.DeltaWriter;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Places;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** The entities of one view that have deltas in this send, in id order, and the section that codes them. One serves a whole room. */
final class Changed {
    /** Few residuals take more, and a budget can be overdrawn. */
    private static final int MOST_BYTES_FOR_A_LEAF = 8;

    private final Publisher publisher;
    private final DeltaWriter.Rows rows = new DeltaWriter.Rows();
    private Entry[] entries = new Entry[0];
    private int[] places = new int[0];
    private int count;
    private boolean open;
    private long mostBytes;

    Changed(Publisher publisher) {
        this.publisher = publisher;
    }

    /** Starts again with the deltas that anyone may see, or with the others. */
    Changed of(Contents contents, boolean openDeltas) {
        Arrays.fill(entries, 0, count, null);
        count = 0;
        mostBytes = 0;
        open = openDeltas;
        Places<Entry> view = contents.places();
        List<Published> changed = open ? publisher.edition().withDeltas : publisher.edition().guarded;
        if (!open && contents.privy().size() <= changed.size()) {
            contents.privy().forEach(id -> add(view, view.placeOf(id)));
        } else if (view.size() <= changed.size()) {
            for (int place = 0; place < view.size(); place++) {
                add(view, place);
            }
        } else {
            changed.forEach(entity -> add(view, view.placeOf(entity.id)));
        }
        return this;
    }

    private void add(Places<Entry> view, int place) {
        Entry entry = place < 0 ? null : view.get(place);
        if (entry == null || entry.entity.deltas == null || entry.state != Entry.State.SYNCED) {
            return;
        }
        long before = mostBytes;
        for (Published.Delta delta = entry.entity.deltas; delta != null; delta = delta.next()) {
            if (carries(entry, delta)) {
                mostBytes +=
                        MOST_BYTES_FOR_A_LEAF * (1L + leaves(delta.component())) + (delta.end() - delta.start()) / 8;
            }
        }
        if (mostBytes > before) {
            if (count == entries.length) {
                entries = Arrays.copyOf(entries, 2 * count + 16);
                places = Arrays.copyOf(places, entries.length);
            }
            entries[count] = entry;
            places[count++] = place;
        }
    }

    private boolean carries(Entry entry, Published.Delta delta) {
        return delta.open() == open && entry.shown.get(delta.component());
    }

    private int leaves(int component) {
        return publisher.schema.components().get(component).leaves().size();
    }

    long mostBytes() {
        return mostBytes;
    }

    List<Entry> entries() {
        return Arrays.asList(entries).subList(0, count);
    }

    /** The bits of the entry's deltas that are copied as they are. */
    long plainBits(Entry entry) {
        long bits = 0;
        for (Published.Delta delta = entry.entity.deltas; delta != null; delta = delta.next()) {
            bits += carries(entry, delta) ? delta.end() - delta.start() : 0;
        }
        return bits;
    }

    /** The last section's stream is moved on in place, unless another view has it or this one may not fit. */
    Coded code(Coded last, long maxBytes) {
        if (count == 0) {
            return Coded.START;
        }
        DeltaStream stream = last.shared || mostBytes > maxBytes ? last.after.copy() : last.after;
        Edition edition = publisher.edition();
        long[] bits = publisher.tally == null ? null : new long[edition.components.length()];
        DeltaWriter out = new DeltaWriter(stream, !open);
        BitWriter plain = new BitWriter();
        BitSet components = edition.components;
        for (int component = components.nextSetBit(0);
                component >= 0;
                component = components.nextSetBit(component + 1)) {
            long start = out.bitLength() + plain.bitLength();
            rows.clear();
            for (int i = 0; i < count; i++) {
                Published.Delta delta = entries[i].entity.delta(component);
                if (delta != null && carries(entries[i], delta)) {
                    rows.add(entries[i].entity.id, places[i], delta.firstResidual());
                    plain.copy(edition.bits, delta.start(), delta.end());
                }
            }
            if (!rows.isEmpty()) {
                out.write(component, leaves(component), rows, edition.residuals);
            }
            if (bits != null) {
                bits[component] = out.bitLength() + plain.bitLength() - start;
            }
        }
        return new Coded(last.after, stream, BitWriter.join(out.finish(), plain.toBytes()), count, bits);
    }
}
