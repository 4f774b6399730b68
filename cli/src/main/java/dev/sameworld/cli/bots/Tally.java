package dev.sameworld.cli.bots;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sameworld.Disconnected;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.HdrHistogram.Histogram;

/** What the bots have met so far. Any thread may use it. */
final class Tally {
    /** A game may put anything in a reason. */
    private static final int MOST_REASONS = 100;

    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

    private final Histogram joins = histogram();
    private final Histogram commands = histogram();
    private final Histogram recentCommands = histogram();
    private final Histogram roundTrips = histogram();
    private final Histogram lateness = histogram();
    private final Map<String, Histogram> byCommand = new TreeMap<>();
    private final Map<String, Long> refusals = new TreeMap<>();
    private final Map<String, Long> failures = new TreeMap<>();
    private final Set<String> rooms = new HashSet<>();
    private long started;
    private long inputs;
    private long sent;
    private long done;
    private long cutShort;

    /** Of microseconds, to three digits, and growing as it needs to. */
    private static Histogram histogram() {
        return new Histogram(3);
    }

    private static void record(Histogram histogram, long nanos) {
        histogram.recordValue(Math.max(0, nanos / 1000));
    }

    synchronized void started(long lateNanos) {
        started++;
        record(lateness, lateNanos);
    }

    synchronized void joined(long nanos, String room) {
        record(joins, nanos);
        rooms.add(room);
    }

    synchronized void acted(boolean isCommand, long lateNanos) {
        sent += isCommand ? 1 : 0;
        inputs += isCommand ? 0 : 1;
        record(lateness, lateNanos);
    }

    /** Whatever the outcome, so that the slowest commands do not drop out of the percentiles by timing out. */
    synchronized void settled(String command, long nanos) {
        record(commands, nanos);
        record(recentCommands, nanos);
        record(byCommand.computeIfAbsent(command, name -> histogram()), nanos);
    }

    synchronized void roundTrip(long nanos) {
        record(roundTrips, nanos);
    }

    synchronized void done() {
        done++;
    }

    synchronized void cutShort() {
        cutShort++;
    }

    synchronized void refused(String reason) {
        count(refusals, reason);
    }

    synchronized void failed(String reason) {
        count(failures, reason);
    }

    void failed(String stage, Disconnected why) {
        failed(stage + ": " + why.reason().code() + ": " + why.getMessage());
    }

    private static void count(Map<String, Long> counts, String reason) {
        counts.merge(
                counts.size() < MOST_REASONS || counts.containsKey(reason) ? reason : "other reasons", 1L, Long::sum);
    }

    synchronized long failureCount() {
        return total(failures);
    }

    private static long total(Map<String, Long> counts) {
        return counts.values().stream().mapToLong(Long::longValue).sum();
    }

    /** The latency is of the commands that were settled since the last call. */
    synchronized String progress() {
        String latency = recentCommands.getTotalCount() == 0
                ? ""
                : String.format(Locale.ROOT, ", p99 %.0f ms", recentCommands.getValueAtPercentile(99) / 1000.0);
        recentCommands.reset();
        return joins.getTotalCount() + " joined, " + sent + " commands (" + (sent - commands.getTotalCount())
                + " waiting" + latency + "), " + total(refusals) + " refused, " + total(failures) + " failures";
    }

    synchronized void addTo(ObjectNode report) {
        report.putObject("bots")
                .put("started", started)
                .put("joined", joins.getTotalCount())
                .put("rooms", rooms.size());
        report.put("inputs", inputs);
        report.putObject("commands")
                .put("sent", sent)
                .put("done", done)
                .put("refused", total(refusals))
                .put("cutShort", cutShort);
        ObjectNode latency = report.putObject("latencyMs");
        latency.set("join", percentiles(joins));
        latency.set("command", percentiles(commands));
        latency.set("roundTrip", percentiles(roundTrips));
        latency.set("botsLate", percentiles(lateness));
        ObjectNode each = report.putObject("latencyMsByCommand");
        byCommand.forEach((name, histogram) -> each.set(name, percentiles(histogram)));
        commonestFirst(refusals, report.putObject("refusals"));
        commonestFirst(failures, report.putObject("failures"));
    }

    private static ObjectNode percentiles(Histogram micros) {
        ObjectNode row = JSON.objectNode().put("count", micros.getTotalCount());
        if (micros.getTotalCount() > 0) {
            Report.PERCENTILES.forEach(
                    column -> row.put(column.getKey(), micros.getValueAtPercentile(column.getValue()) / 1000.0));
        }
        return row;
    }

    private static void commonestFirst(Map<String, Long> counts, ObjectNode json) {
        counts.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .forEach(entry -> json.put(entry.getKey(), entry.getValue()));
    }
}
