package dev.sameworld.testkit;

import static java.time.Duration.ofMillis;

import dev.sameworld.GameBuilder;
import dev.sameworld.Limits;
import dev.sameworld.internal.type.AngleType;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/** The limits on what a game and its settings declare. */
@Tag("edges")
class DeclarationEdgesTest {
    @TestFactory
    Stream<DynamicTest> settings() {
        return Stream.of(
                Edge.at("maxPendingCommands", 1024, "1024", Limits.DEFAULT::withMaxPendingCommands),
                Edge.at("maxEditEntities", 1_000_000, "1000000", Limits.DEFAULT::withMaxEditEntities),
                Edge.at(
                        "maxRewind",
                        10_000,
                        "maxRewind",
                        millis -> Field.game().maxRewind(ofMillis(millis)).build()),
                Edge.at(
                        "ticks a second",
                        1000,
                        "1000",
                        rate -> Field.game().tickRate(rate).build()),
                Edge.at("an angle's steps", 1 << 24, "steps", steps -> new AngleType(steps, 360)),
                Edge.at(
                        "keepChunks",
                        65_536,
                        "65536",
                        kept -> Field.game()
                                .grid("land", g -> g.keepChunks(kept))
                                .build()),
                Edge.between(
                        "a chunk's cells",
                        64,
                        128,
                        "262144 cells",
                        height -> Field.game()
                                .grid("land", g -> g.chunkSize(64, 64, height))
                                .build()),
                Edge.at("grids", 7, "at most 7 grids", count -> {
                    GameBuilder game = Field.game();
                    IntStream.range(0, count).forEach(i -> game.grid("land" + i, g -> {}));
                    game.build();
                }));
    }
}
