package dev.sameworld.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The command behind {@code scripts/fuzz}. */
@Command(name = "scripts/fuzz", description = "Fuzzes our parsers with Jazzer. The status is 1 if it finds a fault.")
public final class Main implements Callable<Integer> {
    private static final String ALL = "all";

    @Spec
    CommandSpec spec = CommandSpec.create();

    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "TARGET",
            completionCandidates = Names.class,
            description = "One of ${COMPLETION-CANDIDATES} (default: all).")
    String target = ALL;

    @Parameters(index = "1", arity = "0..1", paramLabel = "SECONDS", description = "For each target (default: 60).")
    int seconds = 60;

    @Option(names = "--input", paramLabel = "FILE", description = "Run only this input, without Jazzer.")
    @Nullable
    Path input;

    @Option(names = "--work", hidden = true)
    Path work = Path.of("work");

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this.")
    boolean help;

    static final class Names implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Targets.names().iterator();
        }
    }

    public static void main(String[] args) {
        // This silences what the scenes log as seeds are made.
        LoggedErrors.take();
        System.exit(new CommandLine(new Main()).execute(args));
    }

    @Override
    public Integer call() throws InterruptedException {
        if (!Targets.names().contains(target) && (input != null || !target.equals(ALL))) {
            throw new ParameterException(spec.commandLine(), "'" + target + "' is not a target");
        } else if (seconds < 1) {
            throw new ParameterException(spec.commandLine(), "SECONDS is 1 or more, not " + seconds);
        }
        try {
            return (input == null ? fuzz() : runOne(input)) ? 0 : 1;
        } catch (IOException e) {
            System.err.println("sameworld: " + e);
            return 2;
        }
    }

    private boolean fuzz() throws IOException, InterruptedException {
        boolean clean = true;
        System.out.printf("%-12s %11s %11s %7s %7s%n", "target", "executions", "first edges", "edges", "faults");
        for (String name : target.equals(ALL) ? Targets.names() : List.of(target)) {
            Campaign campaign = new Campaign(work.resolve(name), JazzerEntry.class, name);
            Campaign.Result result = campaign.run(Targets.named(name), seconds);
            System.out.printf(
                    Locale.ROOT,
                    "%-12s %,11d %,11d %,7d %7d%n",
                    name,
                    result.executions(),
                    result.seedEdges(),
                    result.edges(),
                    result.faults().size());
            result.faults().forEach(fault -> System.out.println("  scripts/fuzz " + name + " --input " + fault));
            clean &= result.faults().isEmpty();
        }
        return clean;
    }

    private boolean runOne(Path file) throws IOException {
        try {
            Harness.Run run = new Harness(Targets.named(target)).check(Files.readAllBytes(file));
            System.out.println(run.accepted() ? "The input is accepted." : "The input is refused, with a typed error.");
            return true;
        } catch (AssertionError fault) {
            fault.printStackTrace(System.out);
            return false;
        }
    }
}
