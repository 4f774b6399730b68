package dev.sameworld.internal.view;

import static java.util.Objects.requireNonNull;

import dev.sameworld.internal.wire.BitWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One view's DELTAS sections. What anyone may see goes in a stream that views with the same entities share, and the rest in
 * a private one, so that a player's own hand of cards does not make the whole world be coded again for them.
 */
final class Deltas {
    /** Views that came to be equal by different ways start their streams afresh together, at most this often. */
    private static final int SENDS_BETWEEN_MERGES = 8;

    private final Publisher publisher;
    private final Contents contents;
    private final Eye eye;
    private Coded lastOpen = Coded.START;
    private Coded lastPrivate = Coded.START;
    private @Nullable SharedSections lastShared;

    Deltas(Publisher publisher, Contents contents, Eye eye) {
        this.publisher = publisher;
        this.contents = contents;
        this.eye = eye;
    }

    /** What does not fit joins the backlog: first any change over {@code largeBytes}, then the furthest. */
    byte[] within(Edition edition, long maxBytes, int largeBytes) {
        if (lastShared != null
                && lastShared.divided()
                && edition.tick / publisher.schema.sendEvery() % SENDS_BETWEEN_MERGES == 0) {
            lastOpen = Coded.START;
            lastShared = null;
        }
        if (edition.withDeltas.isEmpty()) {
            return Coded.NO_BYTES;
        }

        boolean anyPrivate = !edition.guarded.isEmpty() && !contents.privy().isEmpty();
        Coded open = shared(
                edition,
                anyPrivate ? maxBytes - publisher.changed.of(contents, false).mostBytes() : maxBytes);
        Coded own = anyPrivate ? code(false, lastPrivate, maxBytes - open.bytes.length) : Coded.START;
        // A stream is moved on in place only if its section is all but sure to fit, as that cannot be taken back.
        if (open.bytes.length + own.bytes.length > Math.max(0, maxBytes) && !open.inPlace() && !own.inPlace()) {
            shed(open.bytes.length + own.bytes.length, maxBytes, largeBytes);
            open = code(true, lastOpen, Long.MAX_VALUE);
            own = code(false, lastPrivate, Long.MAX_VALUE);
        }
        lastOpen = sent(open, lastOpen);
        lastPrivate = sent(own, lastPrivate);
        return BitWriter.join(open.bytes, own.bytes);
    }

    private Coded shared(Edition edition, long maxBytes) {
        SharedSections sections = edition.sections.get(contents.signature());
        Coded coded = sections == null ? null : sections.following(lastOpen.after);
        if (coded == null) {
            coded = code(true, lastOpen, maxBytes);
            if (sections == null) {
                sections = new SharedSections(coded);
                edition.sections.put(contents.signature(), sections);
            } else {
                sections.add(coded);
            }
        } else if (!coded.isEmpty()) {
            coded.shared = true;
        }
        lastShared = sections;
        return coded;
    }

    private Coded code(boolean open, Coded last, long maxBytes) {
        return publisher.changed.of(contents, open).code(last, maxBytes);
    }

    private Coded sent(Coded coded, Coded last) {
        if (publisher.tally != null && coded.bitsByComponent != null) {
            publisher.tally.add(coded.bitsByComponent);
        }
        return coded.isEmpty() ? last : coded;
    }

    /** Keeps the nearest. Each is charged its plain bits, and an equal part of the coded ones. */
    private void shed(int bytes, long maxBytes, int largeBytes) {
        Map<Entry, Long> plainBits = new LinkedHashMap<>();
        for (boolean open : new boolean[] {true, false}) {
            Changed changed = publisher.changed.of(contents, open);
            changed.entries().forEach(entry -> plainBits.merge(entry, changed.plainBits(entry), Long::sum));
        }
        double codedBits = (8.0 * bytes
                        - plainBits.values().stream().mapToLong(bits -> bits).sum())
                / plainBits.size();
        List<Entry> nearestFirst = new ArrayList<>(plainBits.keySet());
        nearestFirst.sort(Comparator.comparingDouble(entry -> eye.distanceTo(entry.entity)));
        double left = 8.0 * maxBytes;
        for (Entry entry : nearestFirst) {
            double bits = requireNonNull(plainBits.get(entry)) + codedBits;
            if (bits <= 8L * largeBytes && bits <= left) {
                left -= bits;
            } else {
                contents.fallBehind(entry);
            }
        }
    }
}
