package dev.sameworld.bench.versus;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sameworld.bench.measure.FailedRun;
import java.util.List;
import java.util.Locale;

/** Bars for each workload, measure and side, as SVG. It has no background, and its colours suit a light page and a dark one. */
final class Chart {
    private record Measure(String key, String title, String format) {}

    private record Bar(String key, String title, String colour) {}

    private static final List<Scenario> WORKLOADS = List.of(Scenario.CROWD, Scenario.JERKY, Scenario.OPEN_WORLD);
    private static final List<Measure> MEASURES = List.of(
            new Measure("bytesPerClientPerSecond", "Bytes a client a second", "%,.0f"),
            new Measure("cpuMsPerTick", "Server CPU, ms a tick", "%.2f"),
            new Measure("rssMb", "Server memory, MB", "%.0f"));
    private static final List<Bar> BARS = List.of(
            new Bar("sameworld", "Sameworld", "#2f81f7"),
            new Bar("colyseus", "Colyseus", "#d97a1e"),
            new Bar("floor", "Plain sockets", "#8b949e"));

    private static final String INK = "#737d89";
    private static final int LABELS_WIDTH = 110;
    private static final int PANEL_WIDTH = 240;
    private static final int LONGEST_BAR = 165;
    private static final int LINE = 22;
    private static final int BAR_HEIGHT = 15;
    private static final int GROUP_HEIGHT = 5 * LINE - 8;
    private static final int WIDTH = LABELS_WIDTH + MEASURES.size() * PANEL_WIDTH;
    private static final int HEIGHT = 2 * LINE + WORKLOADS.size() * GROUP_HEIGHT + 8;

    private final StringBuilder svg = new StringBuilder();

    private Chart() {}

    static String draw(JsonNode results) {
        Chart chart = new Chart();
        chart.add(
                "<svg xmlns='http://www.w3.org/2000/svg' width='%1$d' height='%2$d' viewBox='0 0 %1$d %2$d' role='img'"
                        + " font-family='system-ui, sans-serif' font-size='14' fill='%3$s'>",
                WIDTH, HEIGHT, INK);
        chart.add("<title>Bytes, CPU and memory of Sameworld, Colyseus and plain sockets</title>");
        for (int column = 0; column < MEASURES.size(); column++) {
            chart.text(LABELS_WIDTH + column * PANEL_WIDTH, 0, "bold", MEASURES.get(column).title);
        }
        for (int row = 0; row < WORKLOADS.size(); row++) {
            chart.group(results, WORKLOADS.get(row).title(), LINE + 6 + row * GROUP_HEIGHT);
        }
        chart.text(
                0, HEIGHT - LINE, "normal", "Shorter is better. Each three bars have a scale of their own, from zero.");
        chart.add("</svg>");
        return chart.svg.toString();
    }

    private void group(JsonNode results, String workload, int top) {
        add("<path d='M0 %d.5h%d' stroke='%s' opacity='0.4'/>", top - 5, WIDTH, INK);
        text(0, top, "bold", workload);
        for (int line = 0; line < BARS.size(); line++) {
            text(0, top + (line + 1) * LINE, "normal", BARS.get(line).title);
        }
        for (int column = 0; column < MEASURES.size(); column++) {
            panel(results, workload, MEASURES.get(column), LABELS_WIDTH + column * PANEL_WIDTH, top + LINE);
        }
    }

    private void panel(JsonNode results, String workload, Measure measure, int left, int top) {
        List<Double> values = BARS.stream()
                .map(bar -> figure(results, workload, bar.key, measure.key))
                .toList();
        double most = values.stream().reduce(0.0, Math::max);
        for (int line = 0; line < BARS.size(); line++) {
            int length = (int) Math.max(1, Math.round(values.get(line) / most * LONGEST_BAR));
            int y = top + line * LINE;
            add(
                    "<rect x='%d' y='%d' width='%d' height='%d' fill='%s'/>",
                    left, y + 2, length, BAR_HEIGHT, BARS.get(line).colour);
            text(
                    left + length + 6,
                    y,
                    line == 0 ? "bold" : "normal",
                    String.format(Locale.ROOT, measure.format, values.get(line)));
        }
    }

    private static double figure(JsonNode results, String workload, String side, String measure) {
        double value = results.path(workload).path(side).path(measure).asDouble();
        if (!(value > 0 && Double.isFinite(value))) {
            throw new FailedRun("the results have no " + measure + " for " + side + " on " + workload
                    + "; run scripts/bench " + workload + " with --save, on all sides");
        }
        return value;
    }

    private void text(int x, int top, String weight, String words) {
        add("<text x='%d' y='%d' font-weight='%s'>%s</text>", x, top + BAR_HEIGHT, weight, words);
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private void add(String format, Object... values) {
        svg.append(String.format(Locale.ROOT, format, values)).append('\n');
    }
}
