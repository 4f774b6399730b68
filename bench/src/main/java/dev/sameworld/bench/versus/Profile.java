package dev.sameworld.bench.versus;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.text.ParseException;
import java.time.Duration;
import java.util.List;
import jdk.jfr.Configuration;
import jdk.jfr.Recording;

/** A flight recording of the measured windows alone. Recordings laid end to end are one recording. */
final class Profile {
    /** Without these, a sample is put down to the nearest safepoint. */
    static final List<String> JVM_OPTIONS = List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:+DebugNonSafepoints");

    private static final Duration SAMPLE_EVERY = Duration.ofMillis(1);

    private final Path file;
    private Recording recording;

    Profile(Path file) throws IOException, ParseException {
        this.file = file;
        Files.write(file, new byte[0]);
        // The first recording redefines classes, which would undo the warm-up.
        recording = started();
        recording.close();
    }

    void start() throws IOException, ParseException {
        recording = started();
    }

    void stop() throws IOException {
        Path window = Files.createTempFile("sameworld-window", ".jfr");
        try (Recording ended = recording) {
            ended.stop();
            ended.dump(window);
            Files.write(file, Files.readAllBytes(window), StandardOpenOption.APPEND);
        } finally {
            Files.delete(window);
        }
    }

    private static Recording started() throws IOException, ParseException {
        Recording recording = new Recording(Configuration.getConfiguration("profile"));
        recording.enable("jdk.ExecutionSample").withPeriod(SAMPLE_EVERY);
        recording.enable("jdk.NativeMethodSample").withPeriod(SAMPLE_EVERY);
        recording.enable("jdk.ObjectAllocationSample").with("throttle", "1000/s");
        recording.start();
        return recording;
    }
}
