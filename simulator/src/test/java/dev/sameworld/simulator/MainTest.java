package dev.sameworld.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MainTest {
    private static final int SEEDS = Boolean.getBoolean("tests.long") ? 25 : 8;

    private final StringWriter printed = new StringWriter();

    private int run(LongUnaryOperator trial, String arguments) {
        PrintWriter out = new PrintWriter(printed, true);
        return Main.commandLine(trial).setOut(out).setErr(out).execute(arguments.split(" ", -1));
    }

    private static String traffic(String output) {
        assertThat(output).contains(": 0 failed");
        return output.substring(output.indexOf("traffic")).strip();
    }

    /** Another JVM has other identity hashes, and another order in Set.of and Map.of. */
    @Test
    void seedsSendTheSameBytesAtTheSameTimesInAnotherJvmAndOnOtherThreads() throws Exception {
        Process other = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "--count=" + SEEDS,
                        "--threads=1")
                .redirectErrorStream(true)
                .start();
        try {
            assertThat(run(Fairground.simulator()::run, "--count " + SEEDS + " --threads 3"))
                    .isZero();

            assertThat(traffic(new String(other.getInputStream().readAllBytes(), UTF_8)))
                    .isEqualTo(traffic(printed.toString()));
        } finally {
            other.destroyForcibly().waitFor();
        }
    }

    @Test
    void oneFailingSeedFailsTheRunAndSaysHowToRepeatIt() {
        LongUnaryOperator trial = seed -> {
            if (seed == 12) {
                throw new AssertionError("seed 12 fails: oh\nits history");
            }
            return seed;
        };

        assertThat(run(trial, "--first 10 --count 5")).isEqualTo(1);
        assertThat(printed.toString())
                .contains("its history", "scripts/simulate --first 12 --count 1", "seeds 10 to 14: 1 failed");
    }

    @ParameterizedTest
    @CsvSource({
        "--count 0, --count is 1 or more",
        "--threads 0, --threads is 1 or more",
        "--first x, is not a long",
        "--first 9223372036854775807 --count 2, the last seed would be above"
    })
    void misuseIsOneLine(String arguments, String cause) {
        assertThat(run(seed -> seed, arguments)).isEqualTo(2);
        assertThat(printed.toString()).contains(cause, "--help").hasLineCount(1);
    }
}
