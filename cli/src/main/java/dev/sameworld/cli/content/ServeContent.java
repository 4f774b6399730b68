package dev.sameworld.cli.content;

import dev.sameworld.cli.serve.ListenOptions;
import dev.sameworld.cli.terminal.Failure;
import dev.sameworld.cli.terminal.Terminal;
import dev.sameworld.server.internal.content.RunningContentServer;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The content serve command. */
@Command(name = "serve", description = "Serves a repository of content packages.", sortOptions = false)
final class ServeContent implements Runnable {
    private final Terminal terminal;

    @Spec
    CommandSpec spec = CommandSpec.create();

    @Parameters(paramLabel = "REPO", description = "The repository's folder.")
    Path repository = Path.of("");

    @Mixin
    ListenOptions listen = new ListenOptions(RunningContentServer.USUAL_PORT);

    ServeContent(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        if (!Files.isDirectory(repository)) {
            throw new Failure(repository + " is not a folder", "give the one that 'content pack --out' made");
        }
        RunningContentServer server = start();
        if (!Files.isDirectory(repository.resolve("packages"))) {
            terminal.warn(repository + " has no packages yet; add one with 'sameworld content pack'");
        }
        server.runUntilStopped(() -> terminal.print("Serving content at " + server.address()));
    }

    private RunningContentServer start() {
        try {
            return new RunningContentServer(listen.host, listen.port, repository);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), e.getMessage(), e);
        } catch (UncheckedIOException cannotStart) {
            throw new Failure(String.valueOf(cannotStart.getMessage()));
        }
    }
}
