package dev.sameworld.bench.chunks;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code scripts/bench loading}. Picocli fills in the fields. */
@Command(name = "loading", description = "Times entity updates on a 1 Mbit/s link, before and while terrain loads.")
@SuppressWarnings("NullAway.Init")
public final class LoadingCommand implements Callable<Integer> {
    private static final int WARM_UP_TICKS = 20;
    private static final int WARM_UP_CHUNKS = 10;
    private static final int USUAL_TICKS = 200;
    private static final int CHUNKS = 80;

    @Spec
    CommandSpec spec;

    @Option(names = "--json", description = "End with the figures as one JSON object.")
    boolean json;

    @Override
    public Integer call() throws IOException {
        // Only to have the code compiled. The run that counts has a new server and a new link.
        LoadingRun.measure(WARM_UP_TICKS, WARM_UP_CHUNKS, 0);
        LoadingRun.Figures figures = LoadingRun.measure(USUAL_TICKS, CHUNKS, 0);
        PrintWriter out = spec.commandLine().getOut();
        out.printf(
                Locale.ROOT,
                "Usual delay, ms: %s%nWhile loading, ms: %s%nBytes ahead of an update: %s%nThe link was %.0f%% used%n",
                figures.usualMs(),
                figures.loadingMs(),
                figures.bytesAhead(),
                100 * figures.linkShare());
        if (json) {
            out.println(new ObjectMapper().writeValueAsString(figures));
        }
        return ExitCode.OK;
    }
}
