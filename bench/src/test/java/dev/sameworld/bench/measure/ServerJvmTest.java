package dev.sameworld.bench.measure;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServerJvmTest {
    @Test
    void serverStartsSmall() throws IOException {
        assertThat(flagsWith("JAVA_OPTS", "")).contains("-XX:+UseSerialGC", "-XX:InitialHeapSize=" + (24 << 20));
    }

    @ParameterizedTest
    @ValueSource(strings = {"JAVA_OPTS", "JDK_JAVA_OPTIONS", "JAVA_TOOL_OPTIONS"})
    void usersCollectorAndHeapHold(String variable) throws IOException {
        assertThat(flagsWith(variable, "-XX:+UseG1GC")).contains("-XX:+UseG1GC").doesNotContain("-XX:+UseSerialGC");
        assertThat(flagsWith(variable, "-Xms64m")).contains("-XX:+UseSerialGC", "-XX:InitialHeapSize=" + (64 << 20));
    }

    private static String[] flagsWith(String variable, String value) throws IOException {
        ProcessBuilder builder = ServerJvm.of(List.of("-XX:+PrintCommandLineFlags", "--version"), ServerJvm.class)
                .redirectErrorStream(true);
        builder.environment().remove("JAVA_OPTS");
        builder.environment().put(variable, value);
        Process java = builder.start();
        String output = new String(java.getInputStream().readAllBytes(), UTF_8);
        assertThat(java.onExit().join().exitValue()).as(output).isZero();
        return output.split("\\s+");
    }
}
