package dev.sameworld.internal.form;

import dev.sameworld.internal.type.BytesType;
import dev.sameworld.internal.type.FieldError;
import dev.sameworld.internal.type.RecordType;
import dev.sameworld.internal.type.SequenceType;
import dev.sameworld.internal.type.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** An Optional, List, Set or Map. Sets and maps are kept sorted, so their order never depends on hashes or history. */
public final class SequenceForm implements Form {
    private final SequenceType type;
    private final Form item;
    private final Mapper ownItems;

    /** For a map, the item is the form of its entries. */
    SequenceForm(SequenceType.Kind kind, int maxItems, Form item) {
        this.type = new SequenceType(kind, maxItems, item.type());
        this.item = item;
        this.ownItems = item.mapper(item.type());
    }

    public Form item() {
        return item;
    }

    SequenceForm withMaxItems(int maxItems) {
        return new SequenceForm(type.kind(), maxItems, item);
    }

    @Override
    public SequenceType type() {
        return type;
    }

    @Override
    public Object freeze(@Nullable Object value) {
        Collection<?> given = items(value);
        PlainForm.checkLength(given.size(), type.maxItems(), "items");
        List<Object> frozen = new ArrayList<>(given.size());
        for (Object each : given) {
            try {
                frozen.add(item.freeze(each));
            } catch (FieldError e) {
                throw type.kind() == SequenceType.Kind.OPTIONAL ? e : e.in("[" + frozen.size() + "]");
            }
        }
        return collect(type.sorted() ? sort(frozen) : frozen);
    }

    private List<Object> sort(List<Object> items) {
        record Keyed(Object wire, Object item) {}
        List<Keyed> keyed = new ArrayList<>(items.size());
        items.forEach(each -> keyed.add(new Keyed(ownItems.toWire(each), each)));
        keyed.sort((left, right) -> type.compareKeys(left.wire(), right.wire()));
        List<Object> sorted = new ArrayList<>(items.size());
        keyed.forEach(each -> sorted.add(each.item()));
        return sorted;
    }

    @Override
    public Mapper mapper(Type wire) {
        if (!(wire instanceof SequenceType theirs)
                || theirs.kind() != type.kind()
                || theirs.maxItems() != type.maxItems()) {
            throw mismatch(wire);
        }
        Mapper items = item.mapper(theirs.item());
        Predicate<Object> kept = keeps(items);
        return Mapper.of(
                value -> {
                    List<Object> wires = new ArrayList<>();
                    items(value).forEach(each -> wires.add(items.toWire(each)));
                    if (type.sorted()) {
                        // A record's constructor may have copied it out of order, as Map.copyOf does.
                        wires.sort(theirs::compareKeys);
                    }
                    return wires;
                },
                wires -> {
                    List<Object> values = new ArrayList<>();
                    for (Object each : (List<?>) wires) {
                        if (kept.test(each)) {
                            values.add(items.fromWire(each));
                        }
                    }
                    return collect(values);
                });
    }

    /** A stand-in for an unknown constant would pass for a real member or key. A list must keep its places. */
    private Predicate<Object> keeps(Mapper items) {
        if (type.kind() == SequenceType.Kind.MAP) {
            Mapper keys = ((RecordMapper) items).field(0);
            return entry -> keys.knows(RecordType.at(entry, 0));
        }
        return type.kind() == SequenceType.Kind.LIST ? each -> true : items::knows;
    }

    @Override
    public boolean same(Object left, Object right) {
        if (left == right) {
            return true;
        }
        Collection<?> first = items(left);
        Collection<?> second = items(right);
        if (first.size() != second.size()) {
            return false;
        }
        Iterator<?> others = second.iterator();
        for (Object each : first) {
            if (!item.same(each, others.next())) {
                return false;
            }
        }
        return true;
    }

    @Override
    public boolean mutable() {
        return item.mutable();
    }

    @Override
    public boolean rounds() {
        return item.rounds();
    }

    @Override
    public int depth() {
        return item.depth() + (type.kind() == SequenceType.Kind.MAP ? 0 : 1);
    }

    Collection<?> items(@Nullable Object value) {
        return switch (type.kind()) {
            case OPTIONAL -> {
                Optional<?> optional = Form.expect(Optional.class, value);
                yield optional.isPresent() ? List.of(optional.get()) : List.of();
            }
            case LIST -> Form.expect(List.class, value);
            case SET -> Form.expect(Set.class, value);
            case MAP -> ((Map<?, ?>) Form.expect(Map.class, value)).entrySet();
        };
    }

    Object collect(List<Object> items) {
        return switch (type.kind()) {
            case OPTIONAL -> items.isEmpty() ? Optional.empty() : Optional.of(items.get(0));
            case LIST -> new FrozenList(items);
            case SET -> {
                Map<Object, Object> map = emptyMap(item.type(), ownItems);
                items.forEach(each -> map.put(each, true));
                yield Collections.unmodifiableSet(map.keySet());
            }
            case MAP -> {
                Map<Object, Object> map =
                        emptyMap(((RecordType) item.type()).typeAt(0), ((RecordMapper) ownItems).field(0));
                for (Object each : items) {
                    Map.Entry<?, ?> entry = (Map.Entry<?, ?>) each;
                    map.put(entry.getKey(), entry.getValue());
                }
                yield Collections.unmodifiableMap(map);
            }
        };
    }

    private static Map<Object, Object> emptyMap(Type key, Mapper keys) {
        boolean compound = key instanceof RecordType || key instanceof SequenceType || key instanceof BytesType;
        return compound ? new CompoundKeyMap(key, keys) : new LinkedHashMap<>();
    }
}
