package dev.sameworld.bench;

import dev.sameworld.Disconnected;
import dev.sameworld.bench.chunks.ChunksCommand;
import dev.sameworld.bench.chunks.LoadingCommand;
import dev.sameworld.bench.commands.CommandsCommand;
import dev.sameworld.bench.edits.EditsCommand;
import dev.sameworld.bench.inspector.InspectorCommand;
import dev.sameworld.bench.measure.FailedRun;
import dev.sameworld.bench.rails.RailsCommand;
import dev.sameworld.bench.recording.RecordingCommand;
import dev.sameworld.bench.rooms.RoomsCommand;
import dev.sameworld.bench.soak.SoakCommand;
import dev.sameworld.bench.trace.TraceCommand;
import dev.sameworld.bench.versus.CapacityCommand;
import dev.sameworld.bench.versus.ChartCommand;
import dev.sameworld.bench.versus.ClientsCommand;
import dev.sameworld.bench.versus.GrowthCommand;
import dev.sameworld.bench.versus.VersusCommand;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** Each benchmark is a subcommand. */
@Command(
        name = "scripts/bench",
        description = "Runs a benchmark.",
        subcommands = {
            VersusCommand.Crowd.class,
            VersusCommand.Jerky.class,
            VersusCommand.OpenWorld.class,
            CapacityCommand.class,
            GrowthCommand.class,
            ChartCommand.class,
            ClientsCommand.class,
            TraceCommand.class,
            ChunksCommand.class,
            LoadingCommand.class,
            RecordingCommand.class,
            InspectorCommand.class,
            EditsCommand.class,
            RoomsCommand.class,
            CommandsCommand.class,
            RailsCommand.class,
            SoakCommand.class
        })
public final class Main {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private Main() {}

    public static void main(String[] args) {
        System.exit(commandLine().execute(args));
    }

    static CommandLine commandLine() {
        return new CommandLine(new Main())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((misuse, args) -> {
                    CommandLine command = misuse.getCommandLine();
                    String name = command.getCommandSpec().qualifiedName();
                    command.getErr().println(misuse.getMessage() + "; see " + name + " --help");
                    return ExitCode.USAGE;
                })
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    if (!(failure instanceof FailedRun || failure instanceof Disconnected)) {
                        throw failure;
                    }
                    command.getErr().println(failure.getMessage());
                    return ExitCode.SOFTWARE;
                });
    }
}
