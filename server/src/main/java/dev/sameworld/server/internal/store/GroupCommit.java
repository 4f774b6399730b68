package dev.sameworld.server.internal.store;

import dev.sameworld.internal.save.BadSave;
import dev.sameworld.internal.save.StoreFailure;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;

/** Whatever arrives during one commit shares the next, and so its fsync. A lone write waits for nothing. */
final class GroupCommit implements AutoCloseable {
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(60);
    private static final Duration CLOSE_WAIT = Duration.ofSeconds(5);

    /** Bounds how long a transaction keeps its rooms locked. */
    private static final int MOST_IN_A_GROUP = 1024;

    private sealed interface Job<T> {
        /** Names the line that it locks first. */
        String lock();

        CompletableFuture<T> outcome();
    }

    private record Task<T>(String lock, Sql.Work<T> work, CompletableFuture<T> outcome) implements Job<T> {
        /** Returns what to do once the transaction has committed. */
        Runnable run(Connection connection) throws SQLException {
            T result = work.run(connection);
            return () -> outcome.complete(result);
        }
    }

    private record Save(String lock, Writes.Write write, CompletableFuture<Boolean> outcome) implements Job<Boolean> {}

    private final Database database;
    private final Thread thread = new Thread(this::run, "sameworld-commit");
    /** A room has one write under way, and other callers block, which bounds it. */
    private final List<Job<?>> waiting = new ArrayList<>();

    /** The locks whose last job failed by itself, oldest first. Their next jobs commit apart. Only the thread uses it. */
    private final Set<String> suspects = new LinkedHashSet<>();

    private boolean closed;

    GroupCommit(Database database) {
        this.database = database;
        thread.setDaemon(true);
        thread.start();
    }

    /** Returns once the work is on disk. It may be run twice. The lock names the line that it locks first. */
    <T> T commit(String lock, Sql.Work<T> work) {
        return await(add(new Task<>(lock, work, new CompletableFuture<>())));
    }

    boolean commit(Writes.Write write) {
        return await(add(write));
    }

    /** The future completes on the committing thread, however long the database takes. */
    CompletableFuture<Boolean> start(Writes.Write write) {
        return add(write).outcome();
    }

    private <T> T await(Job<T> job) {
        try {
            return job.outcome().get(LONGEST_WAIT.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : Trouble.OTHER.exception(e);
        } catch (TimeoutException e) {
            withdraw(job);
            throw new StoreFailure("the database does not answer", e);
        } catch (InterruptedException e) {
            withdraw(job);
            Thread.currentThread().interrupt();
            throw new StoreFailure("the server is stopping", e);
        }
    }

    private Job<Boolean> add(Writes.Write write) {
        return add(new Save(write.room().toString(), write, new CompletableFuture<>()));
    }

    private synchronized <T> Job<T> add(Job<T> job) {
        if (closed) {
            throw new StoreFailure("the server is stopping", null);
        }
        waiting.add(job);
        notifyAll();
        return job;
    }

    private synchronized void withdraw(Job<?> job) {
        waiting.remove(job);
    }

    /** Empty once it is closed and nothing is left. */
    private synchronized List<Job<?>> take() {
        while (waiting.isEmpty() && !closed) {
            try {
                wait();
            } catch (InterruptedException e) {
                closed = true;
            }
        }
        List<Job<?>> oldest = waiting.subList(0, Math.min(waiting.size(), MOST_IN_A_GROUP));
        List<Job<?>> group = new ArrayList<>(oldest);
        oldest.clear();
        return group;
    }

    private void run() {
        for (List<Job<?>> group = take(); !group.isEmpty(); group = take()) {
            // Servers that lock rooms in one order cannot deadlock. The sort is stable, so a room keeps its own order.
            group.sort(Comparator.comparing(Job::lock));
            Map<Boolean, List<Job<?>>> bySuspicion =
                    group.stream().collect(Collectors.partitioningBy(job -> suspects.contains(job.lock())));
            settle(bySuspicion.getOrDefault(false, List.of()), false);
            settle(bySuspicion.getOrDefault(true, List.of()), true);
        }
    }

    /**
     * A group that one room may have failed is tried again in halves. Savepoints would not do: a full disk fails the commit
     * itself, or rolls the whole transaction back.
     *
     * @param failedBefore whether any lock that it needs has been waited for already
     */
    private void settle(List<Job<?>> group, boolean failedBefore) {
        if (group.isEmpty()) {
            return;
        }
        RuntimeException failure;
        boolean mayBeOneRoom;
        try {
            List<Runnable> answers = database.write(connection -> {
                if (failedBefore) {
                    database.dialect.waitBrieflyForLocks(connection);
                }
                return runAll(connection, group);
            });
            group.forEach(job -> suspects.remove(job.lock()));
            answers.forEach(Runnable::run);
            return;
        } catch (SQLException e) {
            Trouble trouble = database.classify(e);
            failure = trouble.exception(e);
            mayBeOneRoom = database.dialect.mayBeOneRoom(trouble);
        } catch (StoreFailure | BadSave e) {
            failure = e;
            mayBeOneRoom = false;
        } catch (RuntimeException | Error e) {
            failure = Trouble.OTHER.exception(e);
            mayBeOneRoom = true;
        }
        if (mayBeOneRoom && group.size() > 1) {
            settle(group.subList(0, group.size() / 2), true);
            settle(group.subList(group.size() / 2, group.size()), true);
            return;
        } else if (mayBeOneRoom) {
            suspect(group.get(0));
        }
        for (Job<?> job : group) {
            job.outcome().completeExceptionally(failure);
        }
    }

    private void suspect(Job<?> job) {
        suspects.add(job.lock());
        // A room that has closed never clears its name.
        if (suspects.size() > MOST_IN_A_GROUP) {
            suspects.remove(suspects.iterator().next());
        }
    }

    /** Saves of different rooms that stand side by side share their statements. */
    private List<Runnable> runAll(Connection connection, List<Job<?>> group) throws SQLException {
        List<Runnable> answers = new ArrayList<>();
        for (int next = 0; next < group.size(); ) {
            if (group.get(next) instanceof Task<?> task) {
                answers.add(task.run(connection));
                next++;
            } else {
                List<Save> saves = savesAtStartOf(group.subList(next, group.size()));
                answers.add(runTogether(connection, saves));
                next += saves.size();
            }
        }
        return answers;
    }

    private static List<Save> savesAtStartOf(List<Job<?>> sorted) {
        List<Save> saves = new ArrayList<>();
        String previous = null;
        for (Job<?> job : sorted) {
            if (!(job instanceof Save save) || save.lock().equals(previous)) {
                break;
            }
            saves.add(save);
            previous = save.lock();
        }
        return saves;
    }

    private Runnable runTogether(Connection connection, List<Save> saves) throws SQLException {
        List<Boolean> made = Writes.apply(
                connection,
                database.dialect.returning(),
                saves.stream().map(Save::write).toList());
        return () -> {
            for (int i = 0; i < saves.size(); i++) {
                saves.get(i).outcome().complete(made.get(i));
            }
        };
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            notifyAll();
        }
        try {
            thread.join(CLOSE_WAIT.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
