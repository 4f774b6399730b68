package dev.sameworld.cli.serve;

import dev.sameworld.Game;
import dev.sameworld.cli.game.GameOptions;
import dev.sameworld.cli.terminal.Failure;
import dev.sameworld.cli.terminal.Terminal;
import dev.sameworld.server.Server;
import dev.sameworld.server.ServerBuilder;
import dev.sameworld.server.internal.config.Config;
import java.io.UncheckedIOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** The serve command. */
@Command(name = "serve", description = "Serves your game, from a jar or from a schema file.", sortOptions = false)
public final class Serve implements Runnable {

    private final Terminal terminal;

    @Spec
    CommandSpec spec = CommandSpec.create();

    @Mixin
    GameOptions source = new GameOptions();

    public Serve(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        source.use(games -> {
            ServerBuilder server = server(games);

            try {
                server.run();
            } catch (UncheckedIOException cannotStart) {
                throw new Failure(String.valueOf(cannotStart.getMessage()));
            }
        });
    }

    private ServerBuilder server(List<Game> games) {
        Config config = SettingOptions.read(spec, terminal.environment());
        return config.applyTo(
                Server.of(config.reserveHosts(games, source.haveCode()).toArray(new Game[0]))
                        .admin(true));
    }
}
