package dev.sameworld.cli.connect;

import dev.sameworld.Disconnected;
import dev.sameworld.cli.terminal.Terminal;
import dev.sameworld.client.internal.Connector;
import dev.sameworld.client.internal.Route;
import dev.sameworld.client.internal.SessionClient;
import dev.sameworld.internal.replica.Wish;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The connect command's options. */
@Command(
        name = "connect",
        description = "Joins any room as a player, with no game classes.",
        sortOptions = false,
        footer = {
            "",
            "Prints what the player sees, and reads one JSON object a line:",
            "  {\"send\": \"Rename\", \"args\": {\"text\": \"Ann\"}}     a command",
            "  {\"input\": \"Walk\", \"args\": {\"dx\": 1, \"dy\": 0}}   an input, held until the next",
            "Ends once its input has ended and every command has its result."
        })
public final class Connect implements Runnable {
    private static final int MAX_TIMEOUT_SECONDS = 86_400;
    private static final int GOODBYE_SECONDS = 3;

    private final Terminal terminal;

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Parameters(paramLabel = "URL", description = "The room: ws://HOST:PORT/GAME/ROOM.")
    private String url = "";

    @Option(
            names = "--as",
            paramLabel = "NAME",
            description = "Keep this guest's credential, so that the same name comes back as the same player.")
    private @Nullable String name;

    @Option(names = "--json", description = "Print one JSON object a line.")
    private boolean json;

    @Option(names = "--spectate", description = "Join as a spectator.")
    private boolean spectate;

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            description = "How long to wait for the join or for a result (default: 10).")
    private double timeoutSeconds = 10;

    @Option(
            names = "--reconnect",
            paramLabel = "SECONDS",
            description = "How long to keep trying after a drop (default: 30).")
    private int reconnectSeconds = 30;

    public Connect(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        Duration timeout = timeout();
        RoomUrl room = room();
        GuestFile file = name == null ? null : GuestFile.of(terminal.environment(), room, name);
        Transcript transcript = new Transcript(terminal, json);
        Wish wish = new Wish(
                null,
                file == null ? () -> "" : file::read,
                file == null ? given -> {} : file::write,
                spectate,
                null,
                null,
                timeout,
                reconnectFor(),
                false,
                fraction -> {},
                null);
        try (StopSignal stop = new StopSignal(transcript::close, GOODBYE_SECONDS);
                SessionClient client = new Connector(Route.toUrl(url), null, wish).connect(() -> false)) {
            new Conversation(client, terminal.in(), transcript, timeout).hold();
        } catch (Disconnected why) {
            throw Remedies.failure(why);
        }
    }

    private RoomUrl room() {
        return RoomUrl.parse(url)
                .orElseThrow(() -> new ParameterException(
                        spec.commandLine(),
                        "'" + url + "' is not a room's address, which is ws://HOST:PORT/GAME/ROOM"));
    }

    private Duration timeout() {
        if (!(timeoutSeconds >= 0.001 && timeoutSeconds <= MAX_TIMEOUT_SECONDS)) {
            throw new ParameterException(
                    spec.commandLine(), "--timeout must be from 0.001 to " + MAX_TIMEOUT_SECONDS + " seconds");
        }
        return Duration.ofMillis(Math.round(timeoutSeconds * 1000));
    }

    private Duration reconnectFor() {
        if (reconnectSeconds < 0) {
            throw new ParameterException(spec.commandLine(), "--reconnect cannot be negative");
        }
        return Duration.ofSeconds(reconnectSeconds);
    }
}
