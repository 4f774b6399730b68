package dev.sameworld.internal.edit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;

/** A diff by field, which holds wherever the values that it names are as they were. It is immutable, and in id order. */
public final class Edit {
    public enum Action {
        /** With no changes, it asks only that the entity exists. */
        CHANGE,
        SPAWN,
        DESPAWN
    }

    record Entry(long id, Action action, List<Change> changes) {
        boolean writes() {
            return action != Action.CHANGE || changes.stream().anyMatch(Change::writes);
        }

        Entry inverse() {
            return new Entry(
                    id,
                    action == Action.CHANGE ? action : action == Action.SPAWN ? Action.DESPAWN : Action.SPAWN,
                    changes.stream().filter(Change::writes).map(Change::inverse).collect(Collectors.toList()));
        }
    }

    public static final Edit NONE = new Edit(List.of());

    final List<Entry> entries;

    Edit(List<Entry> entries) {
        this.entries = entries;
    }

    /** How many entities it names. */
    public int size() {
        return entries.size();
    }

    public boolean writes() {
        return entries.stream().anyMatch(Entry::writes);
    }

    public List<Long> ids(Action action) {
        return entries.stream()
                .filter(entry -> entry.action() == action)
                .map(Entry::id)
                .collect(Collectors.toList());
    }

    /** Each entity that it names, and whether it writes it. */
    public Map<Long, Boolean> entities() {
        Map<Long, Boolean> entities = new HashMap<>();
        entries.forEach(entry -> entities.put(entry.id(), entry.writes()));
        return entities;
    }

    /** Takes back what this wrote, on the condition that it still stands. */
    Edit inverse() {
        return new Edit(
                entries.stream().filter(Entry::writes).map(Entry::inverse).collect(Collectors.toList()));
    }

    /** With the other's entries in place of its own for the same entities. */
    Edit overlaidWith(Edit other) {
        Map<Long, Entry> byId = new TreeMap<>();
        entries.forEach(entry -> byId.put(entry.id(), entry));
        other.entries.forEach(entry -> byId.put(entry.id(), entry));
        return new Edit(new ArrayList<>(byId.values()));
    }

    /** Also depends on each entity that passes the test and that a written value refers to. */
    public Edit dependingOnReferences(LongPredicate test) {
        Set<Long> referred = new HashSet<>();
        for (Entry entry : entries) {
            entry.changes().forEach(change -> change.forEachEntityWritten(referred::add));
        }
        entries.forEach(entry -> referred.remove(entry.id()));
        List<Entry> needed = referred.stream()
                .filter(test::test)
                .map(id -> new Entry(id, Action.CHANGE, List.of()))
                .collect(Collectors.toList());
        return needed.isEmpty() ? this : overlaidWith(new Edit(needed));
    }
}
