package dev.sameworld.internal.type;

import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.LongConsumer;

/**
 * An optional, list, set or map. Wire values are Lists. A room keeps sets and maps sorted, and a map's item is a record
 * of key and value, so one encoding serves all four.
 */
public record SequenceType(Kind kind, int maxItems, Type item) implements Type {
    public enum Kind {
        OPTIONAL,
        LIST,
        SET,
        MAP
    }

    public SequenceType {
        if (RecordType.isEmpty(item)) {
            throw RecordType.emptyInside();
        }
        if (kind == Kind.OPTIONAL && item instanceof SequenceType inner && inner.kind == Kind.OPTIONAL) {
            throw new FieldError("is an optional of an optional, which JavaScript cannot tell from one");
        }
    }

    public static RecordType entry(Type key, Type value) {
        return new RecordType(
                List.of(new RecordType.Field("key", false, key), new RecordType.Field("value", false, value)));
    }

    public boolean sorted() {
        return kind == Kind.SET || kind == Kind.MAP;
    }

    /** Orders a set's items, or a map's entries by their keys. */
    public int compareKeys(Object left, Object right) {
        return kind == Kind.MAP
                ? ((RecordType) item).typeAt(0).compare(RecordType.at(left, 0), RecordType.at(right, 0))
                : item.compare(left, right);
    }

    @Override
    public Object defaultValue() {
        return List.of();
    }

    @Override
    public void write(BitWriter out, Object value) {
        out.list((List<?>) value, each -> item.write(out, each));
    }

    @Override
    public Object read(BitReader in) {
        return in.list(maxItems, "a count of items", () -> item.read(in));
    }

    @Override
    public void writeDelta(BitWriter out, Object before, Object after) {
        List<?> old = (List<?>) before;
        List<?> now = (List<?>) after;
        List<Hunks.Hunk> hunks =
                sorted() ? Hunks.ofSorted(old, now, this::compareKeys) : Hunks.ofList(old, now, item::compare);
        out.gamma(hunks.size());
        int from = 0;
        int to = 0;
        for (Hunks.Hunk hunk : hunks) {
            out.gamma(hunk.kept()).gamma(hunk.changed()).gamma(hunk.removed()).gamma(hunk.inserted());
            from += hunk.kept();
            to += hunk.kept();
            for (int i = 0; i < hunk.changed(); i++) {
                item.writeDelta(out, old.get(from++), now.get(to++));
            }
            from += hunk.removed();
            for (int i = 0; i < hunk.inserted(); i++) {
                item.write(out, now.get(to++));
            }
        }
    }

    @Override
    public Object readDelta(BitReader in, Object before) {
        long hunks = in.gamma();
        if (hunks == 0) {
            return before;
        }
        List<?> old = (List<?>) before;
        List<Object> now = new ArrayList<>(old.size());
        int from = 0;
        for (; hunks > 0; hunks--) {
            long kept = in.gamma();
            long changed = in.gamma();
            long removed = in.gamma();
            int inserted = in.checkCount(in.gamma(), maxItems, "a count of items");
            if (kept + changed + removed > old.size() - from) {
                throw BitReader.malformed("a hunk runs past the end of its sequence");
            }
            now.addAll(old.subList(from, from + (int) kept));
            from += (int) kept;
            for (long i = 0; i < changed; i++) {
                now.add(item.readDelta(in, old.get(from++)));
            }
            from += (int) removed;
            checkSize((long) now.size() + inserted);
            for (int i = 0; i < inserted; i++) {
                now.add(item.read(in));
            }
        }
        now.addAll(old.subList(from, old.size()));
        checkSize(now.size());
        return now;
    }

    private void checkSize(long size) {
        if (size > maxItems) {
            throw BitReader.tooLarge("a count of items", size, maxItems);
        }
    }

    @Override
    public int compare(Object left, Object right) {
        List<?> first = (List<?>) left;
        List<?> second = (List<?>) right;
        int order = Integer.compare(first.size(), second.size());
        for (int i = 0; i < first.size() && order == 0; i++) {
            order = item.compare(first.get(i), second.get(i));
        }
        return order;
    }

    @Override
    public void forEachEntity(Object value, LongConsumer action) {
        for (Object each : (List<?>) value) {
            item.forEachEntity(each, action);
        }
    }

    @Override
    public String describe() {
        return kind == Kind.OPTIONAL
                ? "an optional"
                : "a " + kind.name().toLowerCase(Locale.ROOT) + " of at most " + maxItems + " items";
    }
}
