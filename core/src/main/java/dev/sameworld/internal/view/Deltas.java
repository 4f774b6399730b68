package dev.sameworld.internal.view;

import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Places;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/** Builds one view's DELTAS section out of the edition's shared bits. */
final class Deltas {
    private static final byte[] NONE = new byte[0];

    private record Mover(int place, Entry entry) {}

    private final Publisher publisher;
    private final Contents contents;
    private final Eye eye;

    Deltas(Publisher publisher, Contents contents, Eye eye) {
        this.publisher = publisher;
        this.contents = contents;
        this.eye = eye;
    }

    /** What does not fit joins the backlog: first any change over {@code largeBytes}, then the furthest. */
    byte[] within(Edition edition, long maxBytes, int largeBytes) {
        if (edition.withDeltas.isEmpty()) {
            return NONE;
        }
        byte[] section = seesGuarded(edition)
                ? encode(edition, movers(edition))
                : edition.sections.computeIfAbsent(contents.signature(), key -> encode(edition, movers(edition)));
        if (section.length <= Math.max(0, maxBytes)) {
            return section;
        }
        List<Mover> movers = movers(edition);
        movers.removeIf(mover -> bits(mover.entry()) == 0);
        long total = movers.stream().mapToLong(mover -> bits(mover.entry())).sum();
        // Addresses cost bits too, and dropping entities breaks runs: charge each its part of them.
        double addressBits = (8.0 * section.length - total) / movers.size();
        double left = 8.0 * maxBytes;
        List<Mover> nearestFirst = new ArrayList<>(movers);
        nearestFirst.sort(Comparator.comparingDouble(mover -> eye.distanceTo(mover.entry().entity)));
        for (Mover mover : nearestFirst) {
            long bits = bits(mover.entry());
            if (bits <= 8L * largeBytes && bits + addressBits <= left) {
                left -= bits + addressBits;
            } else {
                contents.fallBehind(mover.entry());
            }
        }
        movers.removeIf(mover -> mover.entry().state != Entry.State.SYNCED);
        return encode(edition, movers);
    }

    /** A section is shared only if it holds nothing that depends on who is looking. */
    private boolean seesGuarded(Edition edition) {
        if (edition.guarded.isEmpty()) {
            return false;
        }
        for (Entry entry : contents.among(edition.guarded, entity -> entity.guarded)) {
            for (Published.Delta delta = entry.entity.deltas; delta != null; delta = delta.next()) {
                if (entry.shown.get(delta.component()) && !entry.entity.access.isOpen(delta.component())) {
                    return true;
                }
            }
        }
        return false;
    }

    private List<Mover> movers(Edition edition) {
        Places<Entry> places = contents.places();
        List<Mover> movers = new ArrayList<>();
        boolean byPlace = places.size() <= edition.withDeltas.size();
        for (int i = 0, count = byPlace ? places.size() : edition.withDeltas.size(); i < count; i++) {
            int place = byPlace ? i : places.placeOf(edition.withDeltas.get(i).id);
            if (place >= 0) {
                Entry entry = places.get(place);
                if (entry.state == Entry.State.SYNCED && entry.entity.deltas != null) {
                    movers.add(new Mover(place, entry));
                }
            }
        }
        return movers;
    }

    private static long bits(Entry entry) {
        long bits = 0;
        for (Published.Delta delta = entry.entity.deltas; delta != null; delta = delta.next()) {
            bits += entry.shown.get(delta.component()) ? delta.end() - delta.start() : 0;
        }
        return bits;
    }

    private byte[] encode(Edition edition, List<Mover> movers) {
        ByteTally tally = publisher.tally;
        long[] bits = tally == null ? null : new long[edition.components.length()];
        BitWriter out = new BitWriter();
        int[] places = new int[movers.size()];
        Published.Delta[] deltas = new Published.Delta[movers.size()];
        int previous = -1;
        BitSet components = edition.components;
        for (int component = components.nextSetBit(0);
                component >= 0;
                component = components.nextSetBit(component + 1)) {
            int count = 0;
            for (Mover mover : movers) {
                Published.Delta delta = mover.entry().entity.delta(component);
                if (delta != null && mover.entry().shown.get(component)) {
                    places[count] = mover.place();
                    deltas[count++] = delta;
                }
            }
            if (count > 0) {
                long start = out.bitLength();
                // The first 1 marks the section, and each later one says that another component follows.
                out.bit(true).gamma(component - previous - 1L);
                writeRuns(out, edition.bits, places, deltas, count);
                previous = component;
                if (bits != null) {
                    bits[component] = out.bitLength() - start;
                }
            }
        }
        byte[] section = previous < 0 ? NONE : out.bit(false).toBytes();
        if (tally != null && bits != null) {
            tally.encoded(section, bits);
        }
        return section;
    }

    private static void writeRuns(BitWriter out, BitWriter bits, int[] places, Published.Delta[] deltas, int count) {
        int nextPlace = 0;
        for (int first = 0; first < count; ) {
            int end = first + 1;
            while (end < count && places[end] == places[end - 1] + 1) {
                end++;
            }
            out.gamma((long) places[first] - nextPlace).gamma(end - first - 1L);
            for (; first < end; first++) {
                out.copy(bits, deltas[first].start(), deltas[first].end());
            }
            nextPlace = places[end - 1] + 1;
            out.bit(end < count);
        }
    }
}
