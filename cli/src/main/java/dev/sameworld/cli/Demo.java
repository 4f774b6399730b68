package dev.sameworld.cli;

import dev.sameworld.cli.content.DemoContent;
import dev.sameworld.cli.serve.DemoPages;
import dev.sameworld.cli.serve.Schemas;
import dev.sameworld.cli.serve.SettingOptions;
import dev.sameworld.cli.terminal.Failure;
import dev.sameworld.cli.terminal.Terminal;
import dev.sameworld.client.internal.content.Remote;
import dev.sameworld.examples.plaza.PlazaRules;
import dev.sameworld.examples.rails.server.RailsRules;
import dev.sameworld.examples.survival.server.SurvivalRules;
import dev.sameworld.examples.survival.server.Terrain;
import dev.sameworld.examples.voxel.VoxelRules;
import dev.sameworld.server.Server;
import dev.sameworld.server.ServerBuilder;
import dev.sameworld.server.internal.RunningServer;
import dev.sameworld.server.internal.config.Config;
import dev.sameworld.server.internal.config.Settings;
import dev.sameworld.server.internal.tls.Certificate;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The demo command. */
@Command(name = "demo", description = "Serves every example, and prints the address to open.", sortOptions = false)
final class Demo implements Runnable {
    private static final int MAX_BOTS = 10_000;

    private final Terminal terminal;

    @Spec
    CommandSpec spec = CommandSpec.create();

    @Option(names = "--bots", paramLabel = "N", description = "Bots in each plaza (default: ${DEFAULT-VALUE}).")
    int bots = 12;

    @Option(
            names = "--content-port",
            paramLabel = "N",
            description = "The content server's port (default: 7471, or any if that is taken). 0 picks a free one.")
    @Nullable
    Integer contentPort;

    @Option(
            names = "--content-url",
            paramLabel = "URL",
            description = "Where players find the content server, if that is behind a proxy.")
    @Nullable
    String contentUrl;

    Demo(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        if (bots < 0 || bots > MAX_BOTS) {
            throw new ParameterException(spec.commandLine(), "--bots must be from 0 to " + MAX_BOTS + ", not " + bots);
        }
        Config config = SettingOptions.read(spec, terminal.environment());
        try (DemoContent content = content(config)) {
            ((RunningServer) server(config, content).start()).runUntilStopped(true);
        } catch (UncheckedIOException cannotStart) {
            throw new Failure(String.valueOf(cannotStart.getMessage()));
        }
    }

    private DemoContent content(Config config) {
        // Bad saves are told of before a folder is made for them.
        config.saves();
        Certificate certificate = config.withTls(Certificate::new).orElse(null);
        String host = config.get(Settings.HOST).orElse(Settings.HOST.usual());
        try {
            if (contentUrl != null) {
                Remote.checkUrl(contentUrl.replace("{host}", "host"));
            }
            return new DemoContent(
                    config.dataFolder().resolve("content"), Terrain.bundled(), host, contentPort, certificate);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), e.getMessage(), e);
        }
    }

    private ServerBuilder server(Config config, DemoContent content) {
        ServerBuilder server = DemoPages.addTo(Server.of(
                PlazaRules.withBots(bots),
                content.supply(SurvivalRules.GAME, contentUrl),
                VoxelRules.GAME,
                RailsRules.GAME,
                Schemas.resource(Demo.class, DemoPages.ISLAND + "island.json")));
        return config.applyTo(server.admin(true));
    }
}
