package dev.sameworld.bench.versus;

import dev.sameworld.bench.measure.FailedRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code scripts/bench chart}. Picocli fills in the fields. */
@Command(name = "chart", description = "Draws the saved results of crowd, jerky and open-world.")
@SuppressWarnings("NullAway.Init")
public final class ChartCommand implements Runnable {
    @Parameters(index = "0", paramLabel = "RESULTS", description = "The file that their --save wrote.")
    Path results;

    @Parameters(index = "1", paramLabel = "SVG", description = "Where to write the chart.")
    Path chart;

    @Override
    public void run() {
        if (!Files.exists(results)) {
            throw new FailedRun("there is no " + results + "; name a file that --save wrote");
        }
        try {
            Files.writeString(chart, Chart.draw(Results.readIfThere(results)));
        } catch (IOException e) {
            throw new FailedRun(chart + " cannot be written: " + e, e);
        }
    }
}
