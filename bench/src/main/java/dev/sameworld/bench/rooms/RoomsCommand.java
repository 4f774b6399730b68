package dev.sameworld.bench.rooms;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sameworld.bench.measure.Arguments;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code scripts/bench rooms}. Picocli fills in the fields. */
@Command(name = "rooms", description = "Fills one server with rooms of four players, and then with empty ones.")
@SuppressWarnings("NullAway.Init")
public final class RoomsCommand implements Callable<Integer> {
    enum Kind {
        ACTIVE,
        IDLE,
        TICKING;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Spec
    CommandSpec spec;

    @Option(names = "--only", split = ",", description = "Any of ${COMPLETION-CANDIDATES}. The default is all.")
    List<Kind> kinds = List.of(Kind.values());

    @Option(names = "--active", description = "How many rooms of four players. The default is 1,000.")
    int active = 1000;

    @Option(names = "--idle", description = "How many empty rooms. The default is 10,000.")
    int idle = 10_000;

    @Option(
            names = "--seconds",
            description = "How long to warm each kind up, and then to measure it. The default is 15.")
    double seconds = 15;

    @Option(names = "--json", description = "End with the figures as one JSON object.")
    boolean json;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Arguments.requireWithin(spec, "--active", active, 1, 2500);
        Arguments.requireWithin(spec, "--idle", idle, 0, 100_000);
        Arguments.requireWithin(spec, "--seconds", seconds, 0.1, 600);
        PrintWriter out = spec.commandLine().getOut();
        Map<String, RoomsRun.Figures> all = new LinkedHashMap<>();
        for (Kind kind : kinds) {
            RoomsRun.Shape shape = kind == Kind.ACTIVE
                    ? new RoomsRun.Shape(active, 0, false)
                    : new RoomsRun.Shape(1, idle, kind == Kind.TICKING);
            RoomsRun.Figures run = RoomsRun.measure(shape, Duration.ofMillis(Math.round(seconds * 1000)));
            all.put(kind.toString(), run);
            out.printf(
                    Locale.ROOT,
                    "%-7s %,d rooms, %,d players: %.3f cores, %.0f MB of live heap, %.0f MB resident; "
                            + "%.1f ticks a second, late by p50 %.1f ms, p99 %.1f ms, worst %.0f ms%n",
                    kind,
                    run.rooms(),
                    run.players(),
                    run.cores(),
                    run.liveHeapMb(),
                    run.rssMb(),
                    run.ticksPerSecond(),
                    run.tickDelayP50Ms(),
                    run.tickDelayP99Ms(),
                    run.tickDelayWorstMs());
        }
        if (json) {
            out.println(new ObjectMapper().writeValueAsString(all));
        }
        return ExitCode.OK;
    }
}
