package dev.sameworld.bench.rails;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sameworld.bench.measure.FailedRun;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** A {@link RailsServer} on the same JVM and class path, with a save of its own that goes when it does. */
final class ServerProcess implements AutoCloseable {
    final String url;

    private final Path folder = Files.createTempDirectory("sameworld-rails");
    private final Process process;
    private final BufferedReader answers;
    private final PrintWriter questions;

    ServerProcess(int trains, long budget) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        process = new ProcessBuilder(
                        java,
                        "--enable-native-access=ALL-UNNAMED",
                        "-cp",
                        System.getProperty("java.class.path"),
                        RailsServer.class.getName(),
                        Integer.toString(trains),
                        folder.toString(),
                        Long.toString(budget))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        answers = process.inputReader(StandardCharsets.UTF_8);
        questions = new PrintWriter(process.outputWriter(StandardCharsets.UTF_8), true);
        try {
            url = read();
        } catch (FailedRun e) {
            close();
            throw e;
        }
    }

    /** The answer may take a second, for which the client must go on playing. */
    CompletableFuture<RailsServer.Ticks> ticks() {
        return ask(RailsServer.TICKS, RailsServer.Ticks.class);
    }

    CompletableFuture<Long> checksum() {
        return ask(RailsServer.CHECKSUM, Long.class);
    }

    private <T> CompletableFuture<T> ask(String question, Class<T> type) {
        questions.println(question);
        return CompletableFuture.supplyAsync(() -> {
            try {
                return new ObjectMapper().readValue(read(), type);
            } catch (IOException e) {
                throw new FailedRun("the server's answer cannot be read: " + e.getMessage(), e);
            }
        });
    }

    private String read() throws IOException {
        String line = answers.readLine();
        if (line == null) {
            throw new FailedRun("the server's process has ended; it needs about 3 GB of heap, so try fewer --trains");
        }
        return line;
    }

    @Override
    public void close() throws IOException {
        process.destroyForcibly().onExit().join();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
