package dev.sameworld.cli.serve;

import dev.sameworld.Game;
import dev.sameworld.cli.game.GameOptions;
import dev.sameworld.cli.saves.StoreOptions;
import dev.sameworld.cli.terminal.Failure;
import dev.sameworld.cli.terminal.Terminal;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.server.Server;
import dev.sameworld.server.ServerBuilder;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The serve command. */
@Command(name = "serve", description = "Serves your game, from a jar or from a schema file.", sortOptions = false)
public final class Serve implements Runnable {
    private static final String NO_ADMIN = "has no effect yet: there is no admin server.";

    private final Terminal terminal;

    @Spec
    CommandSpec spec = CommandSpec.create();

    @Mixin
    GameOptions source = new GameOptions();

    @Option(names = "--config", paramLabel = "FILE", description = "Limits, logins and more, as JSON.")
    @Nullable
    Path configFile;

    @Option(names = "--pages", paramLabel = "DIR", description = "A folder of files to serve at /.")
    @Nullable
    Path pages;

    @Mixin
    ListenOptions listen = new ListenOptions(ListenOptions.GAME_PORT);

    @Mixin
    StoreOptions saves = new StoreOptions();

    @Option(names = "--admin-port", paramLabel = "N", description = "This " + NO_ADMIN)
    @Nullable
    Integer adminPort;

    public Serve(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        source.use(games -> {
            ServerBuilder server = server(games);
            if (adminPort != null) {
                terminal.warn("--admin-port " + NO_ADMIN);
            }
            try {
                server.run();
            } catch (UncheckedIOException cannotStart) {
                throw new Failure(String.valueOf(cannotStart.getMessage()));
            }
        });
    }

    /** The command line comes last, and so overrides the config file. */
    private ServerBuilder server(List<Game> games) {
        Config config = configFile == null ? new Config() : Config.read(configFile);
        ReservedHost host = config.reservedHost(terminal.environment());
        ServerBuilder server = Server.of(host.applyTo(games, source.haveCode()).toArray(new Game[0]));
        config.applyTo(server, host);
        try {
            Path folder = pages == null ? config.pages : pages;
            if (folder != null) {
                server.files("/", folder);
                PublicFolder.requireWithout(folder, privateFiles(config, games));
            }
            return (saves.given() ? saves.applyTo(server) : server)
                    .host(listen.host)
                    .port(listen.port);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), e.getMessage(), e);
        }
    }

    private List<Path> privateFiles(Config config, List<Game> games) {
        List<Path> files = new ArrayList<>(config.privateFiles);
        if (games.stream().anyMatch(game -> GameDefinition.of(game).savesAny())) {
            (saves.given() ? saves.location() : config.saves).localFile().ifPresent(files::add);
        }
        return files;
    }
}
