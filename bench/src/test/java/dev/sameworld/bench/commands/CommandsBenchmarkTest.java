package dev.sameworld.bench.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sameworld.bench.measure.AnsweringProcess;
import dev.sameworld.bench.measure.FailedRun;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import picocli.CommandLine;

@Tag("long")
@Timeout(180)
class CommandsBenchmarkTest {
    @Test
    void sqliteHoldsEveryConfirmedCommandAfterAKill() throws IOException {
        JsonNode figures = figuresFor("sqlite");

        assertThat(figures.get("fsyncMs").asDouble()).isPositive();
        assertThat(figures.get("sqlite").findValues("commandsPerSecond"))
                .hasSize(3)
                .allMatch(rate -> rate.asDouble() > 0);
    }

    @Test
    void postgresIsComparedWithTheSameGameUnsaved() throws IOException {
        JsonNode figures = figuresFor("postgres,unsaved");

        assertThat(figures.get("postgresAddsMs").asDouble())
                .isEqualTo(figures.at("/postgres/quiet/delayP50Ms").asDouble()
                        - figures.at("/unsaved/quiet/delayP50Ms").asDouble());
    }

    @Test
    void lostCommandFailsTheRun() throws IOException {
        try (AnsweringProcess server = CommandsRun.start("")) {
            assertThatThrownBy(() -> CommandsRun.check(server, Map.of("vault", 3L)))
                    .isInstanceOf(FailedRun.class)
                    .hasMessage("vault confirmed 3 commands, but holds 0");
        }
    }

    private static JsonNode figuresFor(String stores) throws IOException {
        StringWriter out = new StringWriter();
        int status = new CommandLine(new CommandsCommand())
                .setOut(new PrintWriter(out))
                .execute("--stores", stores, "--players", "2", "--rooms", "3", "--seconds", "0.1", "--json");
        assertThat(status).isZero();
        return new ObjectMapper()
                .readTree(out.toString().substring(out.toString().indexOf('{')));
    }
}
