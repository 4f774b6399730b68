package dev.sameworld.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sameworld.cli.saves.json.Export;
import dev.sameworld.client.internal.Route;
import dev.sameworld.internal.content.Manifest;
import dev.sameworld.internal.save.BadSave;
import dev.sameworld.internal.save.Row;
import dev.sameworld.internal.save.SaveImage;
import dev.sameworld.server.SchemaFile;
import dev.sameworld.server.internal.cluster.ClusterOptions;
import dev.sameworld.server.internal.config.BadSetting;
import dev.sameworld.server.internal.config.Config;
import dev.sameworld.server.internal.config.Flags;
import dev.sameworld.server.internal.net.AddressRange;
import dev.sameworld.server.internal.net.Entrance;
import dev.sameworld.server.internal.store.Location;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The files that people write, or are handed. */
final class FileTargets {
    private FileTargets() {}

    static Target manifest() {
        String hash = Manifest.hashOf(new byte[0]);
        Manifest sample = new Manifest(
                "art",
                "1.0",
                List.of(new Manifest.Entry("a/\u00E9 \"b\".png", 0, hash), new Manifest.Entry("c", 0, hash)));
        return new TextTarget(
                IllegalArgumentException.class,
                input -> {
                    Manifest read = Manifest.parse(input, "art", "1.0");
                    ValueTarget.requireEqual(read, Manifest.parse(read.encode(), "art", "1.0"));
                },
                new String(sample.encode(), UTF_8),
                """
                {"format": 1e0, "name": "\\u0061rt", "version": "1.0", "files": [], "later": [true, null, {"a": -1.5}]}""");
    }

    static Target schemaFile() {
        return new TextTarget(
                IllegalArgumentException.class,
                input -> new Venue(SchemaFile.read(new ByteArrayInputStream(input))),
                """
                {"name": "a", "version": "2", "acceptVersions": ["1"], "rooms": ["r"], "saved": true, "tickRate": 20, "sendRate": 10,
                "capacity": {"players": 2, "spectators": 1}, "host": "reserved", "hostTimeoutSeconds": 1.5, "dropGraceSeconds": 3,
                "inputs": {"I": {"fields": {"b": {"type": "boolean", "button": true}}, "spectatorsMay": true}}, // A comment.
                "commands": {"C": {"fields": {"e": "entity"}, "atOwner": "e", "result": "int"}, "D": {"atHost": true}},
                "events": {"E": {}}, "refusals": {"R": {"fields": {"p": "player"}}}}""",
                """
                {"name": "a", "host": "elected", "types": {"M": {"type": "float", "step": 0.01, "min": -9, "max": 9},
                "V": {"type": "record", "fields": {"x": "M", "y": "M"}}},
                "components": {"P": {"type": "V", "location": ["x", "y"], "visibleWithin": 60, "smoothed": true, "writtenByOwner": true},
                "K": {"spawnable": 1, "spawnableByHost": 2, "givable": true, "takeable": true, "whenOwnerLeaves": "toHost", "formerly": ["J"]},
                "S": {"fields": {"a": {"type": "angle", "steps": 8}}, "editable": true, "audience": "everyone", "sendRate": 5}},
                "timers": {"T": {"runsWhileClosed": true, "visibleEverywhere": true}}}""",
                """
                {"name": "a", "singletons": {"G": {"fields": {"m": {"type": "map", "key": "string", "value": "long"},
                "s": {"type": "set", "of": {"type": "enum", "constants": ["A", "B"]}, "maxLength": 2},
                "o": {"type": "optional", "of": {"type": "list", "of": "bytes"}}, "d": {"type": "double", "formerly": ["c"]}},
                "initial": {"m": {"k": "9"}, "s": ["B"], "o": ["AQI="], "d": 0.5}}}}""");
    }

    static Target export() {
        SaveImage image = SaveImage.read(Performance.of(Scene.COMMANDS).save());
        // The engine's own records would make the seed many times as long, and are read as any other.
        image.values().keySet().removeIf(key -> key.part().contains("$"));
        image.catalogOf(Row.WORLD).types().keySet().removeIf(part -> part.contains("$"));
        return new TextTarget(
                IllegalArgumentException.class,
                input -> {
                    Export export = Export.read(new ByteArrayInputStream(input));
                    try {
                        written(new Export(
                                export.room(), SaveImage.read(export.image().toRows())));
                    } catch (BadSave refusedByImport) {
                        throw new IllegalArgumentException(refusedByImport);
                    }
                },
                written(new Export(Shelf.PEN, image)).replaceAll("\n *", ""));
    }

    private static String written(Export export) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            export.write(out);
        } catch (IOException | IllegalArgumentException e) {
            throw new IllegalStateException("a save that can be read cannot be exported", e);
        }
        return out.toString(UTF_8);
    }

    /** Values are only read and checked. No file that one names is opened, and no host looked up. */
    static Target settings() {
        Path file = Scratch.file("toml");
        return new TextTarget(
                BadSetting.class,
                input -> Config.read(
                        Map.of(), Map.of(Flags.CONFIG, Files.write(file, input).toString())),
                // Finding a mistake's line parses the file again and again.
                64 << 20,
                List.of("""
                        # A comment.
                        port = 7470
                        data = 'saves'
                        allowed_origins = [
                          "https://*.example.com",
                        ]
                        [limits]
                        max_rooms = 1_000
                        idle_timeout_seconds = 1.5
                        [tls]
                        key = "a\\u0062.pem"
                        """));
    }

    /** Flags, variables, and the parsers of the values that name a place. The first character says which. */
    static Target addresses() {
        List<Consumer<String>> parsers = List.of(
                text -> {
                    Map<String, String> flags = new HashMap<>(Flags.parse(List.of(text.split(" ", -1))));
                    flags.remove(Flags.CONFIG);
                    Config.read(Map.of(), flags);
                },
                text -> {
                    String[] halves = (text + "=").split("=", -1);
                    Config.read(
                            halves[0].equals("SAMEWORLD_CONFIG") ? Map.of() : Map.of(halves[0], halves[1]), Map.of());
                },
                text -> ValueTarget.requireEqual(
                        AddressRange.parse(text),
                        AddressRange.parse(AddressRange.parse(text).toString())),
                Entrance.GAME::withOrigins,
                Location::ofUrl,
                text -> ClusterOptions.parseNode(text, 1),
                ClusterOptions::checkUrl,
                Route::toUrl);
        return new TextTarget(
                IllegalArgumentException.class,
                input ->
                        parsers.get(Pieces.choice(input, parsers.size())).accept(new String(Pieces.tail(input), UTF_8)),
                "0--port 80 --data=saves",
                "1SAMEWORLD_ALLOWED_ORIGINS=https://a.example, http://localhost:*",
                "2fd00::/8",
                "210.0.0.7",
                "3https://*.example.com:443",
                "4jdbc:postgresql://db.invalid:5432/a?user=b&password=%41",
                "4jdbc:sqlite:saves.db",
                "5[fd00::5]:7474",
                "6https://example.com/node1",
                "7wss://example.com:1/zoo/p%C3%A9n?a=b");
    }
}
