package dev.sameworld.cli.replay;

import dev.sameworld.cli.terminal.Terminal;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The replay command, whose subcommands do the work. */
@Command(
        name = "replay",
        description = "Reads, compares and serves recordings of rooms.",
        synopsisSubcommandLabel = "COMMAND")
public final class ReplayCommand {
    private ReplayCommand() {}

    public static CommandLine commands(Terminal terminal) {
        return new CommandLine(new ReplayCommand())
                .addSubcommand(new Info(terminal))
                .addSubcommand(new State(terminal))
                .addSubcommand(new Compare(terminal))
                .addSubcommand(new Show(terminal));
    }
}
