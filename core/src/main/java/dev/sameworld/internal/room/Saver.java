package dev.sameworld.internal.room;

import dev.sameworld.Disconnected;
import dev.sameworld.Outcome;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.game.Ticks;
import dev.sameworld.internal.save.Bundle;
import dev.sameworld.internal.save.Header;
import dev.sameworld.internal.save.SaveFile;
import dev.sameworld.internal.save.StoreFailure;
import dev.sameworld.internal.world.ChangeLog;
import dev.sameworld.internal.world.Column;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The storage of a saved room. One write is under way at a time, and whatever happens meanwhile shares the next. The room's
 * thread only notes which values changed, and picks up references to them: they are encoded where they are written.
 */
final class Saver implements Storage {
    private static final Logger LOG = LoggerFactory.getLogger("dev.sameworld");

    /** Leaves a write three seconds before what nobody waits for is five seconds old. */
    private static final long INTERVAL_NANOS = 2 * Ticks.NANOS_PER_SECOND;

    /** Ids are reserved this far ahead, and a crash skips what was left of them. */
    private static final long ID_RANGE = 1 << 24;

    /** A large write is given longer before its store counts as failed. */
    private static final long NANOS_FOR_A_VALUE = 50_000;

    private record Waiter(Runnable then, Runnable ifNever) {}

    private record Write(SaveFile.Changes changes, List<Waiter> waiters) {}

    private final Room room;
    private final SaveFile file;
    private final Checkpoints checkpoints;
    private final long incarnation;
    private final List<ComponentType> columns;

    /** For each column, the ids that have changed since the last write, and whether the store may have a row for each. */
    private final List<Column<Boolean>> unsaved = new ArrayList<>();

    private final Map<String, Optional<Bundle>> groups = new LinkedHashMap<>();

    /** The groups being read. A read that a later put or drop has overtaken is made again. */
    private final Map<Object, String> reads = new HashMap<>();

    private final List<Waiter> waiters = new ArrayList<>();
    private @Nullable Write underWay;
    private volatile @Nullable String problem;
    private long startedNanos;
    private long patienceNanos;
    private long idLimit = Long.MAX_VALUE;
    private boolean finishing;

    Saver(Room room, SaveFile file, long incarnation) {
        this.room = room;
        this.file = file;
        this.checkpoints = new Checkpoints(room);
        this.incarnation = incarnation;
        this.columns = room.world.components().all().stream()
                .filter(room.game.savedTypes()::saves)
                .collect(Collectors.toList());
        room.world.components().all().forEach(column -> unsaved.add(new Column<>()));
    }

    /** The world has just been filled from this, so only what loading changed needs saving. */
    void loadedFrom(Bundle world) {
        for (Bundle.Item item : world.items()) {
            boolean kept = item.value().equals(room.world.read(item.id(), item.column()));
            unsaved.get(item.column().index()).put(item.id(), kept ? null : Boolean.TRUE);
        }
    }

    @Override
    public void changed(long id, ComponentType column) {
        if (room.game.savedTypes().saves(column)) {
            unsaved.get(column.index()).put(id, true);
        }
    }

    /** What comes and goes between two writes is forgotten, or a store's outage would heap up deletions of rows that never were. */
    @Override
    public void committed(ChangeLog.Change change) {
        ComponentType column = change.type();
        if (!room.game.savedTypes().saves(column)) {
            return;
        }
        Column<Boolean> ids = unsaved.get(column.index());
        Boolean mayBeStored = ids.get(change.id());
        if (mayBeStored == null) {
            // A simulated value may be in the journal, and counts towards a checkpoint.
            ids.put(change.id(), change.before() != null || column.simulated());
        } else if (!mayBeStored && change.after() == null) {
            ids.put(change.id(), null);
        }
    }

    @Override
    public Checkpoints checkpoints() {
        return checkpoints;
    }

    @Override
    public void whenSaved(Runnable then, Runnable ifNever) {
        waiters.add(new Waiter(then, ifNever));
    }

    @Override
    public @Nullable String problem() {
        return problem;
    }

    @Override
    public long idLimit() {
        return idLimit;
    }

    @Override
    public void put(String group, @Nullable Bundle bundle) {
        groups.put(group, Optional.ofNullable(bundle));
        reads.values().removeIf(group::equals);
    }

    @Override
    public void fetch(String group, Consumer<@Nullable Bundle> then, Consumer<Disconnected> bounce) {
        Map<String, Optional<Bundle>> newest = groups.containsKey(group) || underWay == null
                ? groups
                : underWay.changes().groups();
        Optional<Bundle> unwritten = newest.get(group);
        if (unwritten != null) {
            then.accept(unwritten.orElse(null));
            return;
        }
        Object read = new Object();
        reads.put(read, group);
        room.directory.shell.runStorage(() -> {
            Ended<Optional<Bundle>> outcome = Ended.of(() -> Optional.ofNullable(file.read(group)));
            room.mailbox.post(
                    () -> {
                        if (reads.remove(read) == null) {
                            fetch(group, then, bounce);
                        } else {
                            outcome.failure()
                                    .ifPresentOrElse(
                                            failure -> bounce.accept(StoreTrouble.cannotRead(room, failure)),
                                            () -> then.accept(outcome.value().orElse(null)));
                        }
                    },
                    bounce);
        });
    }

    @Override
    public void endTick() {
        long sinceStart = room.directory.shell.nanoTime() - startedNanos;
        if (underWay != null) {
            if (problem == null && sinceStart > patienceNanos) {
                problem = StoreTrouble.SLOW;
            }
        } else if (problem != null
                ? sinceStart >= StoreTrouble.RETRY_NANOS
                : !waiters.isEmpty() || (sinceStart >= INTERVAL_NANOS && hasNews())) {
            write();
        }
    }

    @Override
    public long nextDueTick() {
        if (underWay != null || problem != null || !waiters.isEmpty()) {
            return room.world.tick() + 1;
        } else if (!hasNews()) {
            return Long.MAX_VALUE;
        }
        Duration left = Duration.ofNanos(startedNanos + INTERVAL_NANOS - room.directory.shell.nanoTime());
        return room.world.tick() + (left.isNegative() ? 0 : room.ticks().covering(left));
    }

    /** The clock is news while anything depends on it. An empty room in which nothing happens writes nothing. */
    private boolean hasNews() {
        return !groups.isEmpty()
                || !room.roster.isEmpty()
                || room.world.anyTimers()
                || room.nextId() > idLimit - ID_RANGE / 2
                || unsaved.stream().anyMatch(column -> column.size() > 0);
    }

    private void write() {
        boolean checkpoint = checkpoints.prepare(columns.stream()
                .filter(ComponentType::simulated)
                .mapToLong(column -> unsaved.get(column.index()).size())
                .sum());
        List<SaveFile.Changed> taken = new ArrayList<>();
        long rows = checkpoints.rows();
        for (ComponentType column : columns) {
            if (unsaved.get(column.index()).size() > 0 && (checkpoint || !column.simulated())) {
                taken.add(new SaveFile.Changed(
                        column,
                        unsaved.set(column.index(), new Column<>()),
                        room.world.column(column).snapshot()));
            }
            rows += column.simulated() ? 0 : room.world.column(column).size();
        }
        Header header = new Header(room.id(), room.nextId() + (finishing ? 0 : ID_RANGE));
        Write write = new Write(
                new SaveFile.Changes(header, room.clock(), rows, taken, new LinkedHashMap<>(groups)),
                List.copyOf(waiters));
        groups.clear();
        waiters.clear();
        underWay = write;
        startedNanos = room.directory.shell.nanoTime();
        patienceNanos = StoreTrouble.PATIENCE_NANOS
                + NANOS_FOR_A_VALUE
                        * taken.stream().mapToLong(each -> each.ids().size()).sum();
        room.lifeline.require();
        room.directory.shell.runStorage(() -> file.write(
                incarnation,
                write.changes(),
                (made, failure) -> room.answer(() -> written(write, new Ended<>(made, failure)))));
    }

    private void written(Write write, Outcome<Boolean> outcome) {
        underWay = null;
        Throwable failure = outcome.failure().orElse(null);
        if (failure == null && outcome.value()) {
            if (problem != null) {
                LOG.info("{}: saving works again", room.address);
            }
            problem = null;
            idLimit = write.changes().header().nextId();
            write.waiters().forEach(waiter -> waiter.then().run());
            return;
        }
        waiters.addAll(0, write.waiters());
        if (failure == null) {
            LOG.warn("{}: another server, or a restore, import or delete, has taken the room over", room.address);
            room.abandon(new Disconnected(Disconnected.Reason.SERVER_STOPPED, "the room has been taken over"));
            return;
        }
        write.changes().columns().forEach(each -> each.ids().forEach((id, marked) -> changed(id, each.column())));
        checkpoints.requireOne();
        write.changes().groups().forEach(groups::putIfAbsent);
        problem = StoreFailure.describe(failure);
        room.log("saving", failure);
    }

    @Override
    public void finish(Runnable then) {
        finishing = true;
        checkpoints.requireOne();
        whenSaved(then);
    }

    @Override
    public void close() {
        if (underWay != null) {
            waiters.addAll(underWay.waiters());
        }
        List.copyOf(waiters).forEach(waiter -> waiter.ifNever().run());
    }
}
