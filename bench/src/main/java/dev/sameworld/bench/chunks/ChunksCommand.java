package dev.sameworld.bench.chunks;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code scripts/bench chunks}. Picocli fills in the fields. */
@Command(
        name = "chunks",
        description = "Sends terrain and edits through a server, a socket and a client, and counts the bytes.")
@SuppressWarnings("NullAway.Init")
public final class ChunksCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Option(names = "--json", description = "End with the figures as one JSON object.")
    boolean json;

    @Override
    public Integer call() throws IOException {
        ChunksRun run = ChunksRun.measure();
        PrintWriter out = spec.commandLine().getOut();
        out.printf(
                Locale.ROOT,
                "%d chunks, %d of them uniform: %,d bytes at the socket, and %,d by gzip -6%n"
                        + "Ours over gzip: %.3f, or %.3f with gzip's uniform chunks left out%n"
                        + "One block: %d bytes at the socket, and at most %d; every chunk matched the server's%n",
                run.chunks(),
                run.uniformChunks(),
                run.terrainBytes(),
                run.gzipBytes(),
                run.chunkRatio(),
                run.mixedRatio(),
                run.editBytes(),
                run.largestEditBytes());
        if (json) {
            out.println(new ObjectMapper().writeValueAsString(run));
        }
        return ExitCode.OK;
    }
}
