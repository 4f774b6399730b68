package dev.sameworld.fuzz;

import static java.util.Objects.requireNonNull;

import dev.sameworld.cli.bots.ScriptTarget;
import dev.sameworld.cli.connect.LineTarget;
import dev.sameworld.server.internal.admin.AdminTarget;
import dev.sameworld.server.internal.isle.RelayTarget;
import dev.sameworld.server.internal.net.HttpTarget;
import dev.sameworld.server.internal.tls.PemTarget;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Every target, by name. */
final class Targets {
    private static final Map<String, Supplier<Target>> ALL = new LinkedHashMap<>();

    static {
        ALL.put("server", ServerTarget::new);
        ALL.put("client", ClientTarget::ofUpdates);
        ALL.put("schema", ClientTarget::ofSchemas);
        ALL.put("deltas", ClientTarget::ofDeltas);
        ALL.put("room-list", RoomListTarget::new);
        ALL.put("value", ValueTarget::new);
        ALL.put("compressed", CompressedTarget::new);
        ALL.put("save", SaveTarget::new);
        ALL.put("recording", RecordingTarget::new);
        ALL.put("parcel", ParcelTarget::new);
        ALL.put("cluster", ClusterTarget::new);
        ALL.put("relay", RelayTarget::new);
        ALL.put("http", HttpTarget::new);
        ALL.put("admin", AdminTarget::new);
        ALL.put("token", TokenTarget::new);
        ALL.put("manifest", FileTargets::manifest);
        ALL.put("schema-file", FileTargets::schemaFile);
        ALL.put("export", FileTargets::export);
        ALL.put("settings", FileTargets::settings);
        ALL.put("addresses", FileTargets::addresses);
        ALL.put("pem", PemTarget::make);
        ALL.put("line", LineTarget::make);
        ALL.put("script", ScriptTarget::make);
    }

    private Targets() {}

    static List<String> names() {
        return List.copyOf(ALL.keySet());
    }

    static Target named(String name) {
        return requireNonNull(ALL.get(name), name).get();
    }
}
