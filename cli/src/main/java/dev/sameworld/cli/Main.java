package dev.sameworld.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sameworld.cli.admin.Admin;
import dev.sameworld.cli.bots.Bots;
import dev.sameworld.cli.connect.Connect;
import dev.sameworld.cli.content.ContentCommands;
import dev.sameworld.cli.replay.ReplayCommand;
import dev.sameworld.cli.rooms.Rooms;
import dev.sameworld.cli.saves.Saves;
import dev.sameworld.cli.serve.Serve;
import dev.sameworld.cli.starter.NewGame;
import dev.sameworld.cli.terminal.Arguments;
import dev.sameworld.cli.terminal.Failure;
import dev.sameworld.cli.terminal.Misuse;
import dev.sameworld.cli.terminal.RoomName;
import dev.sameworld.cli.terminal.Terminal;
import dev.sameworld.cli.terminal.Time;
import dev.sameworld.cli.types.Types;
import dev.sameworld.internal.save.Store.RoomKey;
import dev.sameworld.server.internal.config.BadSetting;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ScopeType;

/** Picks the subcommand, and turns whatever stops it into one line and a status. */
@Command(
        name = "sameworld",
        description = "Serves and joins Sameworld games.",
        synopsisSubcommandLabel = "COMMAND",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        scope = ScopeType.INHERIT)
public final class Main {
    private static final Pattern SECRET = Pattern.compile("(?is)password=.+|(?<=://).+:.+@");

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Main.class.getPackage().getImplementationVersion();
            return new String[] {"sameworld " + Objects.requireNonNullElse(version, "(not packaged)")};
        }
    }

    private Main() {}

    public static void main(String[] args) {
        Terminal terminal = Terminal.ofProcess();
        try {
            System.exit(run(terminal, Arguments.restore(args)));
        } catch (Failure failure) {
            report(terminal, failure);
            System.exit(ExitCode.SOFTWARE);
        }
    }

    /** Returns the exit status. */
    static int run(Terminal terminal, String... args) {
        return commands(terminal, args)
                .setOut(new PrintWriter(terminal.out(), true, UTF_8))
                .setErr(new PrintWriter(terminal.err(), true, UTF_8))
                .setParameterExceptionHandler(
                        (misuse, given) -> explain(terminal, misuse.getCommandLine(), misuse, given))
                .setExecutionExceptionHandler((error, command, parsed) -> {
                    if (error instanceof Misuse || (error instanceof BadSetting bad && bad.inArguments())) {
                        return explain(terminal, command, error, args);
                    }
                    report(terminal, error);
                    return command.getCommandSpec().exitCodeOnExecutionException();
                })
                .execute(args);
    }

    /** Building every subcommand takes longer than most take to run, so it leaves out the rest if the arguments name one. */
    static CommandLine commands(Terminal terminal, String... args) {
        Map<String, Supplier<Object>> subcommands = subcommands(terminal);
        if (args.length > 0 && subcommands.containsKey(args[0])) {
            subcommands.keySet().retainAll(Set.of(args[0]));
        }
        CommandLine all = new CommandLine(new Main());
        subcommands.forEach((name, subcommand) -> all.addSubcommand(name, subcommand.get()));
        all.registerConverter(Duration.class, new Time())
                .registerConverter(RoomKey.class, new RoomName())
                // A player's name may begin with @.
                .setExpandAtFiles(false);
        // In the annotation, every command would inherit it.
        all.getCommandSpec().usageMessage().footer("In a checkout, ./sameworld rails opens the desktop example.");
        return all;
    }

    /** In the order of the help. */
    private static Map<String, Supplier<Object>> subcommands(Terminal terminal) {
        Map<String, Supplier<Object>> byName = new LinkedHashMap<>();
        byName.put("demo", () -> Demo.command(terminal));
        byName.put("new", () -> new NewGame(terminal));
        byName.put("serve", () -> Serve.command(terminal));
        byName.put("types", () -> new Types(terminal));
        byName.put("connect", () -> new Connect(terminal));
        byName.put("rooms", () -> new Rooms(terminal));
        byName.put("bots", () -> new Bots(terminal));
        byName.put("admin", () -> Admin.commands(terminal));
        byName.put("saves", () -> Saves.commands(terminal));
        byName.put("content", () -> ContentCommands.commands(terminal));
        byName.put("replay", () -> ReplayCommand.commands(terminal));
        byName.put("isle-relay", () -> new IsleRelay(terminal));
        return byName;
    }

    private static int explain(Terminal terminal, CommandLine command, Exception misuse, String[] arguments) {
        String problem = String.valueOf(misuse.getMessage());
        for (String argument : arguments) {
            // The parser quotes what it does not understand, which may be a database's URL.
            Matcher secret = SECRET.matcher(argument);
            if (secret.find()) {
                problem = problem.replace(secret.group(), "...");
            }
        }
        terminal.warn(problem + "; see '" + command.getCommandSpec().qualifiedName() + " --help'");
        return ExitCode.USAGE;
    }

    /** The server's own words for a port, store or file that it cannot use come as an {@link UncheckedIOException}. */
    private static void report(Terminal terminal, Exception error) {
        if (error instanceof Failure || error instanceof BadSetting || error instanceof UncheckedIOException) {
            terminal.warn(String.valueOf(error.getMessage()));
        } else {
            terminal.warn("a fault in sameworld itself; please report it with what follows");
            error.printStackTrace(terminal.err());
        }
    }
}
