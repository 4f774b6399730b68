package dev.sameworld.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class TraceBenchmarkTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @TempDir
    Path folder;

    @Test
    void walkingCrowdCostsLittleAndArrivesWithinHalfAStep() throws IOException {
        List<String> rows = new ArrayList<>();
        for (int person = 0; person < 40; person++) {
            for (int step = 0; step < 250; step++) {
                double y = 20 * person + 8 * Math.sin(step / 9.0 + person);
                rows.add(person + " " + (2 * person + step) + " " + (4.3 * step - 500) + " " + y + " 176");
            }
        }

        JsonNode figures = figuresFor(rows, "cm");

        assertThat(figures.get("rows").asLong()).isEqualTo(10_000);
        assertThat(figures.get("bytes").asLong()).isBetween(2_500L, 11_000L);
        assertThat(figures.get("bytesPerRow").asDouble())
                .isEqualTo(figures.get("bytes").asDouble() / 10_000);
        assertThat(figures.get("maxError").asDouble()).isBetween(0.004, 0.005);
    }

    @Test
    void peopleWhoStandStillOrLeaveAndReturnAreFollowed() throws IOException {
        List<String> rows = List.of("1 0 1 1 0", "1 1 1 1 0", "1 2 1 1 0", "1 900 2.005 1 0", "1 901 2.005 1 0");

        assertThat(figuresFor(rows, "m").get("maxError").asDouble()).isEqualTo(0.005);
    }

    @Test
    void runWhoseUpdatesWereMergedGivesNoFigure() throws IOException {
        List<String> rows = new ArrayList<>();
        for (int row = 0; row < 6000; row++) {
            rows.add(row / 3 + " " + row % 3 + " " + row * 7919 % 10_007 + " " + row + " 0");
        }

        int status = run("trace", write(rows), "--unit", "m", "--json", "--tick-rate", "1000");

        assertThat(status).isEqualTo(1);
        assertThat(out.toString()).doesNotContain("bytes");
        assertThat(err.toString()).hasLineCount(1).contains("in frame 0", "lower --tick-rate");
    }

    @Test
    void missingUnitIsOneLine() throws IOException {
        assertThat(run("trace", write(List.of("1 1 0 0 0")))).isEqualTo(2);
        assertThat(err.toString()).hasLineCount(1).contains("--unit");
    }

    private JsonNode figuresFor(List<String> rows, String unit) throws IOException {
        int status = run("trace", write(rows), "--unit", unit, "--json");
        assertThat(status).as(err::toString).isZero();
        List<String> lines = out.toString().lines().toList();
        return new ObjectMapper().readTree(lines.get(lines.size() - 1));
    }

    private String write(List<String> rows) throws IOException {
        return Files.write(folder.resolve("trace.txt"), rows).toString();
    }

    private int run(String... args) {
        return Main.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(args);
    }
}
