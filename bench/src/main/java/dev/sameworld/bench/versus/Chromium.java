package dev.sameworld.bench.versus;

import dev.sameworld.bench.measure.FailedRun;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A headless browser with a profile of its own, which shows one page and can reach only loopback. */
final class Chromium implements AutoCloseable {
    private static final int LAST_LINES = 5;

    private final Path profile;
    private final Process process;
    private final Thread onInterrupt = new Thread(this::end);

    private Chromium(Path profile, Process process) {
        this.profile = profile;
        this.process = process;
        Runtime.getRuntime().addShutdownHook(onInterrupt);
    }

    static Chromium open(String program, String url) throws IOException {
        Path profile = Files.createTempDirectory("sameworld-chromium");
        ProcessBuilder command = new ProcessBuilder(
                        program,
                        "--headless",
                        // Its sandbox does not start as root or in most containers, and the only page is ours.
                        "--no-sandbox",
                        "--no-first-run",
                        "--no-proxy-server",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-extensions",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                        "--enable-precise-memory-info",
                        "--user-data-dir=" + profile,
                        url)
                .redirectErrorStream(true);
        try {
            return new Chromium(profile, command.start());
        } catch (IOException e) {
            Files.delete(profile);
            throw new FailedRun(program + " does not run; set CHROMIUM to the path of Chromium or Chrome", e);
        }
    }

    /** The callback gets its last words. They must be read, or it would block on a full pipe. */
    void whenEnded(Consumer<String> callback) {
        Thread reader = new Thread(() -> {
            List<String> lines = new ArrayList<>();
            try {
                process.inputReader(StandardCharsets.UTF_8).lines().forEach(lines::add);
            } catch (UncheckedIOException e) {
                lines.add(e.toString());
            }
            callback.accept(String.join("\n", lines.subList(Math.max(0, lines.size() - LAST_LINES), lines.size())));
        });
        reader.setDaemon(true);
        reader.start();
    }

    private void end() {
        Stream.concat(Stream.of(process.toHandle()), process.descendants())
                .toList()
                .forEach(ProcessHandle::destroyForcibly);
        process.onExit().join();
        try (Stream<Path> files = Files.walk(profile)) {
            files.sorted(Comparator.reverseOrder())
                    .forEach(file -> file.toFile().delete());
        } catch (IOException | UncheckedIOException stillInUse) {
            // A child process that is yet to die may change the folder, which is only a temporary one.
        }
    }

    @Override
    public void close() {
        Runtime.getRuntime().removeShutdownHook(onInterrupt);
        end();
    }
}
