package dev.sameworld.internal.room;

import static java.util.Objects.requireNonNull;

import dev.sameworld.Entity;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.game.Components;
import dev.sameworld.internal.game.Ticks;
import dev.sameworld.internal.save.Bundle;
import dev.sameworld.internal.save.Journal;
import dev.sameworld.internal.simulation.Plan;
import dev.sameworld.internal.world.ChangeLog;
import dev.sameworld.internal.world.WorldState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * Spares a large simulation from being rewritten in every save. Between checkpoints a save has a {@link Journal} in place of the
 * simulated components, so it costs what the players did, and a command does not wait for ten thousand trains.
 */
final class Checkpoints {
    private static final long INTERVAL_NANOS = 60 * Ticks.NANOS_PER_SECOND;

    private static final int MOST_JOURNAL_ITEMS = 250_000;

    private final Room room;
    private final WorldState world;
    private final Components components;
    private final List<ComponentType> simulated;
    private final boolean replayable;

    /** By entity, the components that it has lost, for those that other rules have written since the last step. */
    private final Map<Long, Set<String>> touched = new HashMap<>();

    private final List<Bundle> unwritten = new ArrayList<>();
    private boolean due = true;
    private long lastNanos;
    private long rows;
    private long journalItems;

    Checkpoints(Room room) {
        Plan plan = room.game.definition.simulation();
        this.room = room;
        this.world = room.world;
        this.components = world.components();
        this.simulated = components.simulated();
        this.replayable =
                plan != null && !plan.options.streamed && simulated.stream().allMatch(ComponentType::saved);
    }

    /** Called with each transaction that is no part of a step. */
    void committed(ChangeLog log) {
        for (int i = 0; replayable && !due && i < log.changes().size(); i++) {
            ChangeLog.Change change = log.changes().get(i);
            if (change.type().simulated()) {
                Set<String> lost = touched.computeIfAbsent(change.id(), id -> new TreeSet<>());
                if (change.after() == null) {
                    lost.add(change.type().name());
                }
                due = journalItems + touched.size() > MOST_JOURNAL_ITEMS;
            }
        }
    }

    /** Called before steps run. An entry has all of an entity's simulated components, as a migration may need them together. */
    void endEntry() {
        if (!due && !touched.isEmpty()) {
            List<Bundle.Item> items = new ArrayList<>();
            items.add(new Bundle.Item(
                    Entity.WORLD.id(),
                    components.steps,
                    requireNonNull(world.read(Entity.WORLD.id(), components.steps))));
            touched.forEach((id, lost) -> {
                for (ComponentType type : simulated) {
                    Object value = world.read(id, type);
                    if (value != null) {
                        items.add(new Bundle.Item(id, type, value));
                        lost.remove(type.name());
                    }
                }
                if (!lost.isEmpty()) {
                    items.add(new Bundle.Item(id, components.removed, lost));
                }
            });
            unwritten.add(new Bundle(room.clock(), items));
            journalItems += items.size();
        }
        touched.clear();
    }

    /** For the last write, and after one that failed, which may or may not be on disk. */
    void requireOne() {
        due = true;
    }

    /** Readies a write, and returns whether it is to hold the simulated components. */
    boolean prepare(long unsavedValues) {
        long now = room.directory.shell.nanoTime();
        int entries =
                world.read(Entity.WORLD.id(), components.journal) instanceof Journal journal ? journal.entries() : 0;
        endEntry();
        due |= !replayable
                || unsavedValues <= Math.max(room.directory.shell.mostValuesWithoutAJournal(), 2 * journalItems)
                || now - lastNanos >= INTERVAL_NANOS;
        boolean checkpoint = due;
        if (checkpoint) {
            IntStream.range(0, entries).forEach(entry -> room.storage().put(Journal.group(entry), null));
            due = false;
            lastNanos = now;
            journalItems = 0;
            rows = components.all().stream()
                    .filter(ComponentType::simulated)
                    .filter(room.game.savedTypes()::saves)
                    .mapToLong(type -> world.column(type).size())
                    .sum();
        } else {
            for (Bundle entry : unwritten) {
                room.storage().put(Journal.group(entries++), entry);
            }
        }
        unwritten.clear();
        Journal head = checkpoint ? null : new Journal(entries, world.step());
        if (!Objects.equals(world.write(Entity.WORLD.id(), components.journal, head), head)) {
            room.storage().changed(Entity.WORLD.id(), components.journal);
        }
        return checkpoint;
    }

    /** How many simulated values the last checkpoint has. */
    long rows() {
        return rows;
    }
}
