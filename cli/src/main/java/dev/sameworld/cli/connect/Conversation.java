package dev.sameworld.cli.connect;

import dev.sameworld.Disconnected;
import dev.sameworld.client.internal.SessionClient;
import dev.sameworld.internal.game.MessageTypes.MessageType;
import dev.sameworld.internal.replica.ClientSession;
import dev.sameworld.internal.type.FieldError;
import java.io.InputStream;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** Passes standard input to the room, and the room to standard output, on the calling thread. */
final class Conversation {
    private static final Duration POLL = Duration.ofMillis(10);

    private final SessionClient client;
    private final ClientSession session;
    private final Transcript transcript;
    private final InputLines lines;
    private final PendingCommands commands;
    private final Map<MessageType, Object> heldInputs = new HashMap<>();

    Conversation(SessionClient client, InputStream in, Transcript transcript, Duration timeout) {
        this.client = client;
        this.session = client.session();
        this.transcript = transcript;
        this.lines = new InputLines(in);
        this.commands = new PendingCommands(session, transcript, timeout);
    }

    /** Returns when all is said, or when the transcript closes. Throws if the connection ends first. */
    void hold() {
        try (lines;
                transcript) {
            lines.start();
            new Watcher(session, transcript).start();
            do {
                takeLines();
                heldInputs.forEach(session::input);
                client.update(POLL);
                commands.printResults();
                client.disconnection().ifPresent(this::lost);
            } while (!(lines.ended() && commands.isEmpty()) && transcript.isOpen());
        }
    }

    private void lost(Disconnected why) {
        transcript.closed(why);
        throw why;
    }

    /** Lines wait in the pipe while the window of commands is full, which is what paces a long input. */
    private void takeLines() {
        for (int left = PendingCommands.WINDOW; left > 0 && commands.hasRoom(); left--) {
            InputLines.Line line = lines.poll();
            if (line == null) {
                return;
            }
            try {
                obey(Instruction.parse(line.text()));
            } catch (BadLine | FieldError problem) {
                transcript.error(line.number(), String.valueOf(problem.getMessage()));
            }
        }
    }

    private void obey(Instruction instruction) {
        if (instruction.isCommand()) {
            commands.send(instruction);
        } else {
            MessageType type = instruction.typeAmong(session.types().inputs());
            Object value = instruction.valueOf(type);
            try {
                session.input(type, value);
            } catch (IllegalArgumentException tooLarge) {
                throw new BadLine(String.valueOf(tooLarge.getMessage()));
            }
            heldInputs.put(type, value);
        }
    }
}
