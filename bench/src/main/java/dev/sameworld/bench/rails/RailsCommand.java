package dev.sameworld.bench.rails;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sameworld.Limits;
import dev.sameworld.bench.measure.Arguments;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code scripts/bench rails}. Picocli fills in the fields. */
@Command(name = "rails", description = "Simulates a huge railway on a server and a client, in two processes.")
@SuppressWarnings("NullAway.Init")
public final class RailsCommand implements Callable<Integer> {
    private static final int MOST_TRAINS = 100_000;
    private static final int LEAST_BUDGET = 1 << 18;
    private static final int MOST_SECONDS = 100;

    @Spec
    CommandSpec spec;

    @Option(
            names = "--trains",
            description = "The default is 10,000. Each comes with 100 track pieces and 100 passengers.")
    int trains = 10_000;

    @Option(
            names = "--seconds",
            description = "How long to measure idle play. The default is 60, which takes in a checkpoint.")
    int seconds = 60;

    @Option(
            names = "--budget",
            description = "The bytes a second that the client may be sent. The default is a server's own.")
    long budget = Limits.DEFAULT.clientBytesPerSecond();

    @Option(names = "--json", description = "End with the figures as one JSON object.")
    boolean json;

    @Override
    public Integer call() throws IOException {
        Arguments.requireWithin(spec, "--trains", trains, RailsRun.CORRUPTED_TRAINS, MOST_TRAINS);
        Arguments.requireWithin(spec, "--budget", budget, LEAST_BUDGET, Integer.MAX_VALUE);
        Arguments.requireWithin(spec, "--seconds", seconds, 1, MOST_SECONDS);
        RailsRun.Figures run =
                RailsRun.measure(trains, seconds, budget, spec.commandLine().getErr()::println);
        PrintWriter out = spec.commandLine().getOut();
        out.printf(
                Locale.ROOT,
                "%,d entities in %.0f MB of the client's heap, which matched the server's at the end%n"
                        + "Ticks a second: %.1f on the server and %.1f on the client, for %.0f bytes a second%n"
                        + "A step: %.2f ms on the client and %.2f ms for the systems alone, or %.3f times; the server's tick takes %.2f ms%n"
                        + "Join: %.1f s and %,d bytes. Longest tick: %.0f ms during the join, and %.0f ms in play, while saving%n"
                        + "One wrong train: repaired in %.2f s and %,d bytes. Streaming: %.1f bytes a train%n",
                run.entities(),
                run.stateMb(),
                run.serverTicksPerSecond(),
                run.clientTicksPerSecond(),
                run.idleBytesPerSecond(),
                run.clientStepMs(),
                run.soloStepMs(),
                run.clientOverSolo(),
                run.serverTickMs(),
                run.joinSeconds(),
                run.joinBytes(),
                run.longestTickInJoinMs(),
                run.longestTickInSaveMs(),
                run.oneRepairSeconds(),
                run.oneRepairBytes(),
                run.repairBytesPerTrain());
        if (json) {
            out.println(new ObjectMapper().writeValueAsString(run));
        }
        return ExitCode.OK;
    }
}
