package dev.sameworld.internal.view;

import dev.sameworld.internal.delta.DeltaStream;
import dev.sameworld.internal.delta.DeltaWriter;
import dev.sameworld.internal.delta.Rows;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Places;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The rows of a send's changes that one view gets, and the section that codes them. */
final class Selection {
    /** Few residuals take more, and a budget can be overdrawn. */
    private static final int MOST_BYTES_FOR_A_LEAF = 8;

    private final Publisher publisher;

    /** One for each of the tables. */
    private final List<Rows> selected = new ArrayList<>();

    private List<Changes> tables = List.of();
    private boolean open;
    private int count;
    private long mostBytes;

    Selection(Publisher publisher) {
        this.publisher = publisher;
    }

    /** Starts again with the changes that anyone may see, or with the others. */
    Selection of(Contents contents, boolean openChanges) {
        open = openChanges;
        tables = open ? publisher.edition().open : publisher.edition().guarded;
        count = 0;
        mostBytes = 0;
        for (int table = 0; table < tables.size(); table++) {
            if (table == selected.size()) {
                selected.add(new Rows());
            }
            selected.get(table).clear();
            select(contents, tables.get(table), selected.get(table));
        }
        return this;
    }

    private void select(Contents contents, Changes changes, Rows rows) {
        Places<Entry> view = contents.places();
        // An entity that is up to date has every open component that the view does not leave out.
        boolean getsAll = open && contents.settled();
        IdSet.Match match = (place, row) -> {
            if (getsAll || gets(view.get(place), changes.index)) {
                rows.add(view.idAt(place), place, row);
                count++;
                mostBytes += MOST_BYTES_FOR_A_LEAF * (1L + changes.leaves) + changes.plainBits(row) / Byte.SIZE;
            }
        };
        if (contents.leftOut.get(changes.index)) {
            return;
        } else if (open || contents.privy().size() > changes.size()) {
            changes.ids.match(view, match);
            return;
        }
        for (long id : contents.privy()) {
            int row = changes.ids.rankOf(id);
            int place = row < 0 ? -1 : view.placeOf(id);
            if (place >= 0) {
                match.found(place, row);
            }
        }
    }

    private static boolean gets(Entry entry, int component) {
        return entry.state == Entry.State.SYNCED && entry.shown.get(component);
    }

    long mostBytes() {
        return mostBytes;
    }

    /** Adds, for each place, the bits of its deltas that are copied as they are. */
    void addPlainBits(Map<Integer, Long> byPlace) {
        for (int table = 0; table < tables.size(); table++) {
            Rows rows = selected.get(table);
            for (int i = 0; i < rows.size(); i++) {
                byPlace.merge(rows.place(i), tables.get(table).plainBits(rows.row(i)), Long::sum);
            }
        }
    }

    /** The last section's stream is moved on in place, unless another view has it or this one may not fit. */
    Coded code(Coded last, long maxBytes) {
        if (count == 0) {
            return Coded.START;
        }
        DeltaStream stream = last.shared || mostBytes > maxBytes ? last.after.copy() : last.after;
        long[] bits = publisher.tally == null
                ? null
                : new long[publisher.schema.components().size()];
        DeltaWriter out = new DeltaWriter(stream, !open);
        BitWriter plain = new BitWriter();
        for (int table = 0; table < tables.size(); table++) {
            Changes changes = tables.get(table);
            Rows rows = selected.get(table);
            if (rows.size() > 0) {
                long start = out.bitLength() + plain.bitLength();
                out.write(changes.index, changes.leaves, rows, changes.residuals);
                for (int i = 0; i < rows.size(); i++) {
                    changes.copyPlainBits(rows.row(i), plain);
                }
                if (bits != null) {
                    bits[changes.index] = out.bitLength() + plain.bitLength() - start;
                }
            }
        }
        return new Coded(last.after, stream, BitWriter.join(out.finish(), plain.toBytes()), count, bits);
    }
}
