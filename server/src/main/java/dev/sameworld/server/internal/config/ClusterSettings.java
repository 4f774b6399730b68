package dev.sameworld.server.internal.config;

import static java.util.Objects.requireNonNull;

import dev.sameworld.server.ServerBuilder;
import dev.sameworld.server.internal.cluster.ClusterOptions;
import dev.sameworld.server.internal.tls.NodeKeys;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The settings under [cluster]. They are an operator's alone, so the builder has no public method for them. */
public final class ClusterSettings {
    private static volatile @Nullable BiConsumer<ServerBuilder, ClusterOptions> setter;

    private ClusterSettings() {}

    /** The builder's class calls this as it loads. */
    public static void setWith(BiConsumer<ServerBuilder, ClusterOptions> ofTheBuilder) {
        setter = ofTheBuilder;
    }

    static void apply(Config config, ServerBuilder server) {
        int port = config.get(Settings.CLUSTER_PORT).orElse(ClusterOptions.USUAL_PORT);
        List<InetSocketAddress> nodes = config.get(
                        Settings.CLUSTER_NODES,
                        names -> names.stream()
                                .map(name -> ClusterOptions.parseNode(name, port))
                                .toList())
                .orElse(List.of());
        if (nodes.isEmpty()) {
            // A lone server on a cluster's database would take rooms from it. An empty list is a choice.
            for (Setting<?> setting : Settings.all()) {
                if (setting.key().startsWith("cluster.")
                        && config.has(setting)
                        && !config.has(Settings.CLUSTER_NODES)) {
                    throw config.mistake(setting, "it needs cluster.nodes, which turns the cluster on");
                }
            }
            return;
        }
        String host = config.get(Settings.CLUSTER_HOST).orElse(Settings.CLUSTER_HOST.usual());
        String url = config.get(Settings.CLUSTER_URL).orElse(null);
        requireNonNull(setter).accept(server, new ClusterOptions(nodes, host, port, url, keys(config)));
    }

    private static NodeKeys keys(Config config) {
        Path key = config.get(Settings.CLUSTER_KEY)
                .orElseThrow(() -> config.mistake(
                        Settings.CLUSTER_NODES, "it needs cluster.key; make that file with '" + NodeKeys.RECIPE + "'"));
        try {
            return new NodeKeys(key, config.get(Settings.CLUSTER_TRUST).orElse(null));
        } catch (IllegalArgumentException namesItsFile) {
            throw new BadSetting(String.valueOf(namesItsFile.getMessage()), false);
        }
    }
}
