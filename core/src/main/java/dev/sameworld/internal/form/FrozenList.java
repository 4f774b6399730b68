package dev.sameworld.internal.form;

import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;

/** A list that nobody can change. It keeps its hash, as a value's next version often has the very same list. */
final class FrozenList extends AbstractList<Object> implements RandomAccess {
    /** 0 until it is known. Threads may race to set it, and all write the same. */
    volatile long hash;

    private final Object[] items;

    FrozenList(List<Object> items) {
        this.items = items.toArray();
    }

    @Override
    public Object get(int index) {
        return items[index];
    }

    @Override
    public int size() {
        return items.length;
    }
}
