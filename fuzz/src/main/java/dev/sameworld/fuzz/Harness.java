package dev.sameworld.fuzz;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Optional;

/** Runs a target on one input, and throws an {@link AssertionError} if that crashes, logs an error or costs too much. */
final class Harness {
    /** A byte can be a record in a list, or an entity with a page to itself in each of several columns. */
    static final long BYTES_FOR_A_BYTE = 1024;

    private static final Duration MOST_CPU = Duration.ofSeconds(5);
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    /** The bytes are all that the thread allocated, garbage included. */
    record Run(boolean accepted, long bytes, long cpuNanos) {}

    private final Target target;
    private final Duration mostCpu;

    Harness(Target target) {
        this(target, MOST_CPU);
    }

    Harness(Target target, Duration mostCpu) {
        this.target = target;
        this.mostCpu = mostCpu;
    }

    Run check(byte[] input) {
        Run run = measure(input);
        // The first input to reach a class pays for loading it, and under Jazzer for instrumenting it.
        run = excess(run, input).isEmpty() ? run : measure(input);
        excess(run, input).ifPresent(problem -> {
            throw new AssertionError("an input of " + input.length + " bytes " + problem);
        });
        return run;
    }

    private Optional<String> excess(Run run, byte[] input) {
        long mostBytes = target.baseBytes() + BYTES_FOR_A_BYTE * input.length;
        if (run.bytes() > mostBytes) {
            return Optional.of("allocates " + run.bytes() + ", and may allocate " + mostBytes);
        }
        return run.cpuNanos() > mostCpu.toNanos()
                ? Optional.of("takes " + run.cpuNanos() / 1_000_000 + " ms of CPU")
                : Optional.empty();
    }

    private Run measure(byte[] input) {
        LoggedErrors.take();
        long bytes = THREADS.getCurrentThreadAllocatedBytes();
        long nanos = THREADS.getCurrentThreadCpuTime();
        boolean accepted;
        try {
            accepted = target.run(input.clone());
        } catch (Exception | StackOverflowError | OutOfMemoryError e) {
            throw fault("throws " + e, e);
        }
        Run run = new Run(
                accepted, THREADS.getCurrentThreadAllocatedBytes() - bytes, THREADS.getCurrentThreadCpuTime() - nanos);
        for (Throwable error : LoggedErrors.take()) {
            if (!target.mayLog(String.valueOf(error.getMessage()))) {
                throw fault("logs " + error.getMessage(), error);
            }
        }
        return run;
    }

    /** Jazzer tells faults apart by their stacks, so this has that of its cause. */
    private static AssertionError fault(String problem, Throwable cause) {
        AssertionError fault = new AssertionError("the input " + problem, cause.getCause());
        fault.setStackTrace(cause.getStackTrace());
        return fault;
    }
}
