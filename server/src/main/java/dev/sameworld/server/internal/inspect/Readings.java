package dev.sameworld.server.internal.inspect;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sameworld.Drift;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.room.Meter;
import dev.sameworld.internal.simulation.Reports;
import dev.sameworld.internal.view.ByteTally;
import java.util.Comparator;

/** A room's meter and drift reports as JSON. Bytes and runs are for a second, and times in milliseconds. */
public final class Readings {
    private Readings() {}

    public static JsonNode describe(Meter.Reading reading, GameDefinition game) {
        double seconds = reading.nanos() / 1e9;
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("ticksPerSecond", reading.ticks() / seconds)
                .put("tickMillis", millis(reading.busyNanos()) / reading.ticks());
        reading.latestTickNanos().stream().map(Readings::millis).forEach(json.putArray("latestTickMillis")::add);
        ArrayNode time = json.putArray("time");
        reading.spent().stream()
                .sorted(Comparator.comparingLong(Meter.Spent::nanos).reversed())
                .forEach(spent -> time.addObject()
                        .put("label", spent.label())
                        .put("millisPerTick", millis(spent.nanos()) / reading.ticks())
                        .put("runs", spent.runs() / seconds)
                        .put("longestMillis", millis(spent.longestNanos())));
        ByteTally bytes = reading.bytes();
        ObjectNode components = json.putObject("componentBytes");
        for (ComponentType type : game.types().components().replicated()) {
            if (bytes.componentBytes(type.index()) > 0) {
                components.put(type.name(), bytes.componentBytes(type.index()) / seconds);
            }
        }
        json.put("chunkBytes", bytes.chunkBytes() / seconds).put("messageBytes", bytes.noticeBytes() / seconds);
        ObjectNode players = json.putObject("playerBytes");
        reading.players()
                .forEach((player, traffic) -> players.putObject(Long.toString(player.id()))
                        .put("sent", traffic.sent() / seconds)
                        .put("received", traffic.received() / seconds));
        return json;
    }

    public static JsonNode describe(Reports.Report report) {
        Drift drift = report.drift();
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("player", report.player().id())
                .put("step", drift.step())
                .put("entity", drift.entity().id())
                .put("component", drift.component())
                .put("field", drift.field())
                .put("onClient", drift.onClient())
                .put("onServer", drift.onServer());
        drift.cause()
                .ifPresent(cause -> json.putObject("cause")
                        .put("system", cause.system())
                        .put("file", cause.file())
                        .put("line", cause.line()));
        return json;
    }

    private static double millis(long nanos) {
        return nanos / 1e6;
    }
}
