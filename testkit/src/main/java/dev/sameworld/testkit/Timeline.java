package dev.sameworld.testkit;

import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.function.BooleanSupplier;

/** Virtual time: things to do, in the order of their times and then of their scheduling. */
final class Timeline {
    private record Task(long nanos, long order, Runnable action) {}

    private final PriorityQueue<Task> tasks =
            new PriorityQueue<>(Comparator.comparingLong(Task::nanos).thenComparingLong(Task::order));
    private long nowNanos;
    private long scheduled;
    private boolean running;

    long now() {
        return nowNanos;
    }

    void at(long nanos, Runnable action) {
        tasks.add(new Task(Math.max(nanos, nowNanos), scheduled++, action));
    }

    /** Runs the action now and after each interval, until it returns false. */
    void every(long intervalNanos, BooleanSupplier action) {
        repeat(nowNanos, intervalNanos, action);
    }

    private void repeat(long nanos, long intervalNanos, BooleanSupplier action) {
        at(nanos, () -> {
            boolean again = true;
            try {
                again = action.getAsBoolean();
            } finally {
                if (again) {
                    repeat(nanos + intervalNanos, intervalNanos, action);
                }
            }
        });
    }

    void pass(long nanos) {
        if (running) {
            throw new IllegalStateException("time cannot be advanced from inside a rule or a callback");
        }
        running = true;
        try {
            long until = nowNanos + nanos;
            while (!tasks.isEmpty() && tasks.element().nanos() <= until) {
                Task task = tasks.remove();
                nowNanos = task.nanos();
                task.action().run();
            }
            nowNanos = until;
        } finally {
            running = false;
        }
    }
}
