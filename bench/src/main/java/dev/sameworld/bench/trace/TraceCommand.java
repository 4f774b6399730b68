package dev.sameworld.bench.trace;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code scripts/bench trace}. Picocli fills in the fields. */
@Command(
        name = "trace",
        description = "Sends recorded movement through a server, a socket and a client, and counts the bytes.")
@SuppressWarnings("NullAway.Init")
public final class TraceCommand implements Callable<Integer> {
    private static final int MAX_TICK_RATE = 1000;

    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "FILE", description = "Rows of id, frame, x, y and z, split by spaces or tabs.")
    Path file;

    @Option(names = "--unit", required = true, paramLabel = "cm|m", description = "The unit of the file's x and y.")
    Unit unit;

    @Option(
            names = "--tick-rate",
            paramLabel = "N",
            description = "Frames played a second. The default is 500, or less for a large crowd.")
    @Nullable
    Integer tickRate;

    @Option(names = "--json", description = "End with the figures as one JSON object.")
    boolean json;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (tickRate != null && (tickRate < 1 || tickRate > MAX_TICK_RATE)) {
            throw new ParameterException(spec.commandLine(), "--tick-rate must be from 1 to " + MAX_TICK_RATE);
        }
        Trace trace = TraceReader.read(file, unit);
        int rate = tickRate == null ? TraceRun.tickRateFor(trace) : tickRate;
        PrintWriter out = spec.commandLine().getOut();
        out.printf(
                Locale.ROOT,
                "Playing %,d rows of %,d people in %,d ticks, at %d a second%n",
                trace.rows(),
                trace.people(),
                trace.frames().size(),
                rate);
        TraceRun run = TraceRun.of(trace, rate);
        out.printf(
                Locale.ROOT,
                "%,d bytes at the socket, %.3f a row; every frame matched, to within %.4f m%n",
                run.bytes(),
                run.bytesPerRow(),
                run.maxError());
        if (json) {
            out.println(new ObjectMapper().writeValueAsString(run));
        }
        return ExitCode.OK;
    }
}
