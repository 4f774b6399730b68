package dev.sameworld.simulator;

import java.io.PrintWriter;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.LongUnaryOperator;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "scripts/simulate",
        description = "Plays a game under faults, once for each seed, and fails if any seed does.",
        showDefaultValues = true,
        sortOptions = false)
@SuppressWarnings("NullAway.Init")
public final class Main implements Callable<Integer> {
    @Option(names = "--first", paramLabel = "SEED", description = "The first seed.")
    long first = 1;

    @Option(names = "--count", paramLabel = "N", description = "How many seeds to run.")
    int count = 1000;

    @Option(names = "--threads", paramLabel = "N", description = "How many to run at once.")
    int threads = Runtime.getRuntime().availableProcessors();

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    @Spec
    CommandSpec spec;

    private final LongUnaryOperator trial;

    private Main(LongUnaryOperator trial) {
        this.trial = trial;
    }

    public static void main(String[] args) {
        System.exit(commandLine(Fairground.simulator()::run).execute(args));
    }

    static CommandLine commandLine(LongUnaryOperator trial) {
        return new CommandLine(new Main(trial)).setExpandAtFiles(false).setParameterExceptionHandler((misuse, args) -> {
            misuse.getCommandLine().getErr().println(misuse.getMessage() + "; see scripts/simulate --help");
            return ExitCode.USAGE;
        });
    }

    @Override
    public Integer call() throws InterruptedException {
        require(count >= 1, "--count is 1 or more, not " + count);
        require(threads >= 1, "--threads is 1 or more, not " + threads);
        require(first <= Long.MAX_VALUE - (count - 1), "the last seed would be above " + Long.MAX_VALUE);
        PrintWriter out = spec.commandLine().getOut();
        long start = System.nanoTime();
        Batch batch = new Batch(trial, first, count, out);
        batch.run(Math.min(threads, count));
        out.printf(
                Locale.ROOT,
                "seeds %d to %d: %d failed, in %.1f s; traffic %016x%n",
                first,
                first + (count - 1),
                batch.failed(),
                (System.nanoTime() - start) / 1e9,
                batch.traffic());
        return batch.failed() == 0 ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private void require(boolean condition, String problem) {
        if (!condition) {
            throw new ParameterException(spec.commandLine(), problem);
        }
    }
}
