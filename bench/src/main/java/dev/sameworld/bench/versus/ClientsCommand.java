package dev.sameworld.bench.versus;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code scripts/bench clients}. Picocli fills in the fields. */
@Command(name = "clients", description = "Times decoding and smoothing the crowd, in Java and in Chromium.")
@SuppressWarnings("NullAway.Init")
public final class ClientsCommand implements Callable<Integer> {
    enum Which {
        JAVA,
        CHROMIUM
    }

    private static final WatchedCrowd.Plan PLAN = new WatchedCrowd.Plan(1200, 200, 80);

    @Spec
    CommandSpec spec;

    @Option(names = "--json", description = "End with the figures as one JSON object.")
    boolean json;

    @Option(names = "--only", paramLabel = "java|chromium", description = "Measure one of the two.")
    @Nullable
    Which only;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Map<String, ClientCosts> costs = new LinkedHashMap<>();
        if (only != Which.CHROMIUM) {
            costs.put("java", print(JavaWatcher.measure(PLAN)));
        }
        if (only != Which.JAVA) {
            String program = System.getenv().getOrDefault("CHROMIUM", "chromium");
            costs.put("chromium", print(ChromiumWatcher.measure(program, PLAN)));
        }
        if (json) {
            spec.commandLine().getOut().println(new ObjectMapper().writeValueAsString(costs));
        }
        return ExitCode.OK;
    }

    private ClientCosts print(ClientCosts costs) {
        PrintWriter out = spec.commandLine().getOut();
        out.printf(
                Locale.ROOT,
                "%s: %.2f ms a tick in all, at 60 frames a second; it ended with the server's state%n"
                        + "  decoding and applying an update: %.3f ms, %,.0f bytes allocated%n"
                        + "  reading every pose, by readout:  %.3f ms, %,.0f bytes%n"
                        + "  the same by each:                %.3f ms, %,.0f bytes%n",
                costs.runtime(),
                costs.tickMs(),
                costs.updateMs(),
                costs.updateBytes(),
                costs.readoutMs(),
                costs.readoutBytes(),
                costs.eachMs(),
                costs.eachBytes());
        return costs;
    }
}
