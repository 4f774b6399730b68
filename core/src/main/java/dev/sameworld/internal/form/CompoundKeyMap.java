package dev.sameworld.internal.form;

import static java.util.Objects.requireNonNull;

import dev.sameworld.internal.type.Type;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A map whose keys are records, collections or bytes. A peer can choose thousands of those with one hash, and a hash table stays quick
 * under that only if its keys have an order. So each is wrapped in one that has: that of its wire value.
 */
final class CompoundKeyMap extends AbstractMap<Object, Object> {
    private final Type keyType;
    private final Mapper keys;
    private final Map<Key, Entry<Object, Object>> entries = new LinkedHashMap<>();

    CompoundKeyMap(Type keyType, Mapper keys) {
        this.keyType = keyType;
        this.keys = keys;
    }

    private final class Key implements Comparable<Key> {
        private final @Nullable Object key;
        private volatile @Nullable Object wire;

        Key(@Nullable Object key) {
            this.key = key;
        }

        /** Only keys with the same hash are compared, so most never need it. Threads may race to set it. */
        private Object wire() {
            Object known = wire;
            if (known == null) {
                known = keys.toWire(requireNonNull(key));
                wire = known;
            }
            return known;
        }

        @Override
        public int compareTo(Key other) {
            try {
                return keyType.compare(wire(), other.wire());
            } catch (RuntimeException ofAnotherType) {
                // A map may be asked for anything. After a tie the table looks at every key with this hash.
                return 0;
            }
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key that && Objects.equals(key, that.key);
        }

        @Override
        public int hashCode() {
            return Objects.hashCode(key);
        }
    }

    @Override
    public @Nullable Object put(Object key, Object value) {
        return valueOf(entries.put(new Key(key), Map.entry(key, value)));
    }

    @Override
    public @Nullable Object get(@Nullable Object key) {
        return valueOf(entries.get(new Key(key)));
    }

    private static @Nullable Object valueOf(@Nullable Entry<Object, Object> entry) {
        return entry == null ? null : entry.getValue();
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
        return get(key) != null;
    }

    @Override
    public Set<Entry<Object, Object>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public Iterator<Entry<Object, Object>> iterator() {
                return entries.values().iterator();
            }

            @Override
            public boolean contains(@Nullable Object item) {
                return item instanceof Entry<?, ?> entry && entry.equals(entries.get(new Key(entry.getKey())));
            }

            @Override
            public int size() {
                return entries.size();
            }
        };
    }
}
