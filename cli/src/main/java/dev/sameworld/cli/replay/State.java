package dev.sameworld.cli.replay;

import dev.sameworld.cli.terminal.Failure;
import dev.sameworld.cli.terminal.Terminal;
import dev.sameworld.internal.recording.Cursor;
import dev.sameworld.internal.recording.RecordingFile;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The replay state command. */
@Command(name = "state", description = "Prints the world at a tick, as the JSON lines of connect.", sortOptions = false)
final class State implements Runnable {
    private final Terminal terminal;

    @Parameters(paramLabel = "FILE", description = "The recording.")
    Path path = Path.of("");

    @Option(names = "--tick", paramLabel = "N", description = "The tick (default: the last, or with --to the first).")
    @Nullable
    Long tick;

    @Option(names = "--to", paramLabel = "N", description = "Go on to print each change and event, up to this tick.")
    @Nullable
    Long to;

    @Mixin
    Selection selection = new Selection();

    State(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        try (OpenRecording recording = new OpenRecording(path, terminal)) {
            RecordingFile file = recording.file;
            selection.requireKnownTo(List.of(file.head()));
            long first = recording.tick("--tick", tick, to == null ? file.lastTick() : file.firstTick());
            long last = recording.tick("--to", to, first);
            if (last < first) {
                throw new Failure("--to " + last + " is before --tick " + first, "swap them");
            }
            Cursor cursor = recording.seekExactly(first);
            recording.reading(
                    () -> new StatePrinter(terminal, selection, file.head().schema(), cursor).print(first, last));
        }
    }
}
