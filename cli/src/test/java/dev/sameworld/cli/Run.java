package dev.sameworld.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sameworld.cli.terminal.Terminal;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** One run of the command in this process. Ticks are left out of its output, as they differ from run to run. */
record Run(int status, List<String> out, List<String> err) {
    static Run of(String... args) {
        return of(lines(), Map.of(), args);
    }

    static Run of(InputStream in, Map<String, String> environment, String... args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Main.run(new Terminal(in, out, new PrintStream(err, true, UTF_8), environment), args);
        return new Run(
                status,
                out.toString(UTF_8)
                        .replaceAll("\"tick\": \\d+, |tick \\d+: ", "")
                        .lines()
                        .toList(),
                err.toString(UTF_8).lines().toList());
    }

    /** The command in a process of its own, which keeps its temporary files in this folder. */
    static ProcessBuilder process(Path temporary, String... args) {
        Stream<String> java = Stream.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Djava.io.tmpdir=" + temporary,
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName());
        return new ProcessBuilder(Stream.concat(java, Stream.of(args)).toList());
    }

    /** Runs a command that serves, for as long as the visitor takes with its first line. */
    static void whileServing(Consumer<String> visitor, String... args) throws IOException, InterruptedException {
        PipedInputStream printed = new PipedInputStream();
        Terminal terminal = new Terminal(lines(), new PipedOutputStream(printed), System.err, Map.of());
        Thread serving = new Thread(() -> Main.run(terminal, args));
        serving.start();
        try {
            visitor.accept(new BufferedReader(new InputStreamReader(printed, UTF_8)).readLine());
        } finally {
            serving.interrupt();
            serving.join();
        }
    }

    static InputStream lines(String... lines) {
        return new ByteArrayInputStream(json(String.join("\n", lines)).getBytes(UTF_8));
    }

    /** Lets a test write JSON with single quotes. */
    static String json(String text) {
        return text.replace('\'', '"');
    }

    /** The JSON lines after the first view, with single quotes. */
    List<String> afterReady() {
        List<String> lines = quoted();
        return lines.subList(lines.indexOf("{'ready': true}") + 1, lines.size());
    }

    /** As {@link #quoted}, without the player's id, which differs from run to run. */
    List<String> anonymous() {
        return quoted().stream()
                .map(line -> line.replaceFirst("(player'?:?) \\d+", "$1 ID"))
                .toList();
    }

    List<String> quoted() {
        return out.stream().map(line -> line.replace('"', '\'')).toList();
    }
}
