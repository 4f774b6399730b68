package dev.sameworld.cli.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sameworld.cli.terminal.Failure;
import dev.sameworld.cli.terminal.Terminal;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Map;

/** Runs {@code sameworld replay info} and {@code state} without the parsing of arguments, which would take most of the time. */
public final class ReplayCommands {
    private static final Terminal SILENT = new Terminal(
            InputStream.nullInputStream(),
            OutputStream.nullOutputStream(),
            new PrintStream(OutputStream.nullOutputStream(), false, UTF_8),
            Map.of());

    private ReplayCommands() {}

    /** Returns whether both could read the file. */
    public static boolean run(Path file) {
        try (OpenRecording recording = new OpenRecording(file, SILENT)) {
            Info info = new Info(SILENT);
            info.path = file;
            info.run();
            State state = new State(SILENT);
            state.path = file;
            state.to = recording.file.lastTick();
            state.run();
            return true;
        } catch (Failure explained) {
            return false;
        }
    }
}
