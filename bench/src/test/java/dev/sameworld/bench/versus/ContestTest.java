package dev.sameworld.bench.versus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sameworld.bench.measure.FailedRun;
import dev.sameworld.bench.workload.Workload;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

@Timeout(600)
@EnabledOnOs(OS.LINUX)
class ContestTest {
    private static final int FRAMING_BYTES = 4;

    private final StringWriter err = new StringWriter();

    @TempDir
    Path folder;

    /**
     * On a busy machine some messages fall on the wrong side of a window's edge, so their bytes are judged by the message. A
     * server makes up ten ticks at most, which bounds how many do.
     */
    @Test
    void socketsCarryWhatVirtualTimeCounts() throws IOException {
        JsonNode ours = briefly(new VersusCommand.Crowd(), "--only=sameworld", "--ticks=20")
                .get("sameworld");

        double perTick = ByteCountsTest.bytesOf(Scenario.CROWD, 1, 20) / 20.0 + FRAMING_BYTES;
        double messages = ours.at("/windows/0/messagesPerClientPerTick").asDouble();
        assertThat(messages).isBetween(0.4, 1.6);
        assertThat(ours.get("bytesPerClientPerSecond").asDouble() / messages)
                .isCloseTo(perTick * Workload.TICK_RATE, withinPercentage(15));
        assertThat(ours.get("cpuMsPerTick").asDouble()).isPositive();
        assertThat(ours.get("rssMb").asDouble()).isGreaterThan(20);
    }

    @Test
    @Tag("long")
    void floorWritesAsMuchAsWeDoAndOurWindowIsRecorded() throws IOException {
        Path profile = folder.resolve("ours.jfr");

        JsonNode result =
                briefly(new VersusCommand.OpenWorld(), "--only=sameworld,floor", "--ticks=40", "--jfr=" + profile);

        assertThat(result.at("/floor/bytesPerClientPerSecond").asDouble())
                .isCloseTo(result.at("/sameworld/bytesPerClientPerSecond").asDouble(), withinPercentage(10));
        assertThat(result.get("floorRatio").asDouble())
                .isEqualTo(result.at("/sameworld/cpuMsPerTick").asDouble()
                        / result.at("/floor/cpuMsPerTick").asDouble());
        assertThat(RecordingFile.readAllEvents(profile))
                .extracting(event -> event.getEventType().getName())
                .contains("jdk.ExecutionSample", "jdk.ObjectAllocationSample");
    }

    @Test
    @Tag("long")
    void stillEntitiesAreNeverSent() throws IOException {
        JsonNode result = briefly(new GrowthCommand(), "--only=still", "--ticks=40");

        assertThat(result.at("/still/bytesPerClientPerSecond").asDouble())
                .isCloseTo(result.at("/base/bytesPerClientPerSecond").asDouble(), withinPercentage(25));
        assertThat(result.get("stillRatio").asDouble()).isPositive();
    }

    @Test
    void badOptionsAreRefusedBeforeTheRun() {
        assertThat(run(new VersusCommand.Crowd(), "--rounds=0")).isEqualTo(2);
        assertThat(run(new VersusCommand.Crowd(), "--only=floor")).isEqualTo(2);
        assertThat(run(new GrowthCommand(), "--save=" + folder.resolve("no/such.json")))
                .isEqualTo(2);

        assertThat(err.toString()).contains("--rounds is from 1", "need sameworld", "--save needs a file");
    }

    @Test
    void savingKeepsOtherResultsAndSparesOtherFiles() throws IOException {
        Path results = folder.resolve("results.json");
        Results.save(results, "crowd", ContestCommand.JSON.createObjectNode().put("cpuRatio", 2));
        Results.save(results, "jerky", ContestCommand.JSON.createObjectNode());
        Path notes = Files.writeString(folder.resolve("notes.txt"), "my notes");

        assertThat(Results.readIfThere(results).at("/crowd/cpuRatio").asInt()).isEqualTo(2);
        assertThatThrownBy(() -> Results.save(notes, "crowd", ContestCommand.JSON.createObjectNode()))
                .isInstanceOf(FailedRun.class)
                .hasMessageContaining("is not JSON");
        assertThat(notes).hasContent("my notes");
    }

    private JsonNode briefly(ContestCommand command, String... options) {
        Path results = folder.resolve("results.json");
        command.warmUp = 0;
        command.rounds = 1;
        command.save = results;
        assertThat(run(command, options)).as(err::toString).isZero();
        return Results.readIfThere(results).elements().next();
    }

    private int run(ContestCommand command, String... options) {
        return new CommandLine(command)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOut(new PrintWriter(new StringWriter()))
                .setErr(new PrintWriter(err, true))
                .execute(options);
    }
}
