package dev.sameworld.bench.chunks;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import picocli.CommandLine;

@Timeout(180)
class ChunksBenchmarkTest {
    @Test
    void terrainCostsLessThanGzipAndABlockAFewBytes() throws IOException {
        StringWriter out = new StringWriter();
        assertThat(new CommandLine(new ChunksCommand())
                        .setOut(new PrintWriter(out))
                        .execute("--json"))
                .isZero();
        JsonNode figures = new ObjectMapper()
                .readTree(out.toString().lines().reduce((line, next) -> next).orElseThrow());

        assertThat(figures.get("editBytes").asLong()).isBetween(8L, 32L);
        assertThat(figures.get("terrainBytes").asLong()).isBetween(110_000L, 118_000L);
        assertThat(figures.get("chunkRatio").asDouble()).isLessThan(1);
        assertThat(figures.get("mixedRatio").asDouble()).isLessThan(1);
    }

    /**
     * A busy machine adds time, but no bytes. It could only mislead the server about the link's quickest round trip, and the
     * rehearsals give that many tries.
     */
    @Test
    void terrainPutsUnder150MsOfBytesAheadOfAnyUpdateOnANarrowLink() throws IOException {
        LoadingRun.Figures figures = LoadingRun.measure(2, 10, 15);

        assertThat(figures.bytesAhead().max()).isBetween(4096.0, 0.150 * LoadingRun.LINK_BYTES_PER_SECOND);
    }
}
