package dev.sameworld.cli.bots;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Puts a run's report into words, from its JSON, so that the two cannot differ. */
final class Report {
    static final List<Map.Entry<String, Double>> PERCENTILES = List.of(
            Map.entry("p50", 50.0),
            Map.entry("p90", 90.0),
            Map.entry("p99", 99.0),
            Map.entry("p999", 99.9),
            Map.entry("max", 100.0));

    private static final String COLUMNS = "%-20s %8s %9s %9s %9s %9s %9s";

    /** About a tick. Past it, the latencies say as much about this machine as about the server. */
    private static final double WORRYING_LATENESS_MS = 50;

    private Report() {}

    static List<String> inWords(JsonNode report) {
        List<String> lines = new ArrayList<>();
        double seconds = report.path("seconds").asDouble();
        lines.add(format(
                "%s of %s bots joined. Rooms: %s. Ran for %.1f s with seed %s%s",
                report.at("/bots/joined"),
                report.at("/bots/started"),
                report.at("/bots/rooms"),
                seconds,
                report.path("seed"),
                report.path("interrupted").asBoolean() ? ", and was interrupted" : ""));
        lines.add("");
        lines.add(format(COLUMNS, "LATENCY, MS", "COUNT", "P50", "P90", "P99", "P99.9", "MAX"));
        lines.add(row("join", report.at("/latencyMs/join")));
        lines.add(row("command", report.at("/latencyMs/command")));
        report.path("latencyMsByCommand")
                .properties()
                .forEach(each -> lines.add(row("  " + each.getKey(), each.getValue())));
        lines.add(row("round trip", report.at("/latencyMs/roundTrip")));
        lines.add(row("bots late", report.at("/latencyMs/botsLate")));
        lines.add("");
        lines.add(format(
                "Commands: %s sent, %s done, %s refused, %s cut short. Inputs: %s",
                report.at("/commands/sent"),
                report.at("/commands/done"),
                report.at("/commands/refused"),
                report.at("/commands/cutShort"),
                report.path("inputs")));
        for (String direction : List.of("received", "sent")) {
            long bytes = report.path("bytes").path(direction).asLong();
            lines.add(format("Bytes %s: %,d, or %,.0f a second", direction, bytes, bytes / seconds));
        }
        reasons("Refusals", report.path("refusals"), lines);
        reasons("Failures", report.path("failures"), lines);
        return lines;
    }

    static Optional<String> caveat(JsonNode report) {
        double late = report.at("/latencyMs/botsLate/p99").asDouble();
        return late < WORRYING_LATENESS_MS
                ? Optional.empty()
                : Optional.of(format(
                        "the bots themselves ran late (p99 %.0f ms), which is in the latencies; run fewer on this machine",
                        late));
    }

    private static String row(String label, JsonNode latency) {
        Stream<String> values = PERCENTILES.stream()
                .map(column -> latency.has(column.getKey())
                        ? format("%.1f", latency.get(column.getKey()).asDouble())
                        : "-");
        return format(
                COLUMNS,
                Stream.concat(Stream.of(label, latency.path("count").asText()), values)
                        .toArray());
    }

    private static void reasons(String title, JsonNode counts, List<String> lines) {
        lines.add(title + (counts.isEmpty() ? ": none" : ":"));
        counts.properties().forEach(each -> lines.add(format("%8s  %s", each.getValue(), each.getKey())));
    }

    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
