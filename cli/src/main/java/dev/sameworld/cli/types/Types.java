package dev.sameworld.cli.types;

import dev.sameworld.Game;
import dev.sameworld.cli.game.GameOptions;
import dev.sameworld.cli.terminal.Failure;
import dev.sameworld.cli.terminal.Terminal;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.server.internal.store.WholeFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The types command. */
@Command(
        name = "types",
        description = "Writes TypeScript declarations of your game, so that a wrong name or field fails tsc.",
        sortOptions = false)
public final class Types implements Runnable {
    private final Terminal terminal;

    @Mixin
    GameOptions source = new GameOptions();

    @Option(names = "--out", paramLabel = "FILE", description = "The .d.ts file to write (default: standard output).")
    @Nullable
    Path file;

    public Types(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        source.use(games -> {
            List<String> lines = Declarations.of(GameDefinition.of(only(games)).schema());
            if (file == null) {
                lines.forEach(terminal::print);
            } else {
                write(lines, file);
            }
        });
    }

    private static Game only(List<Game> games) {
        if (games.size() > 1) {
            throw new Failure("the class has " + games.size() + " games", "choose one with --class CLASS#FIELD");
        }
        return games.get(0);
    }

    private void write(List<String> lines, Path target) {
        // It replaces what is there, which must not be the schema or the page's own code.
        if (!target.toString().endsWith(".d.ts")) {
            throw new Failure(target + " is not a declaration file", "give --out a name that ends in .d.ts");
        }
        try (WholeFile whole = new WholeFile(target)) {
            Files.writeString(whole.draft(), String.join("\n", lines) + "\n");
            whole.publish(true);
        } catch (IOException e) {
            throw new Failure("cannot write " + target + ": " + WholeFile.describe(e), "check where it goes");
        }
        terminal.print("Wrote " + target);
    }
}
