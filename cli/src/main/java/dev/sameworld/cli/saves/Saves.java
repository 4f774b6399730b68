package dev.sameworld.cli.saves;

import dev.sameworld.cli.terminal.Terminal;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The saves command, which only gathers the others. */
@Command(
        name = "saves",
        description = "Looks after saved rooms. A server may be running meanwhile.",
        synopsisSubcommandLabel = "COMMAND")
public final class Saves {
    private Saves() {}

    public static CommandLine commands(Terminal terminal) {
        return new CommandLine(new Saves())
                .addSubcommand(new ListRooms(terminal))
                .addSubcommand(new BackUp(terminal))
                .addSubcommand(new Restore(terminal))
                .addSubcommand(new Delete(terminal))
                .addSubcommand(new ExportRoom(terminal))
                .addSubcommand(new ImportRoom(terminal))
                .addSubcommand(new Check(terminal));
    }
}
