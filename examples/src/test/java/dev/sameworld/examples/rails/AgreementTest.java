package dev.sameworld.examples.rails;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Drift;
import dev.sameworld.client.Simulator;
import dev.sameworld.examples.rails.network.Part;
import dev.sameworld.examples.rails.server.RailsRules;
import dev.sameworld.examples.rails.traffic.Delivered;
import dev.sameworld.examples.rails.traffic.Journey;
import dev.sameworld.examples.rails.traffic.Motion;
import dev.sameworld.examples.rails.traffic.Passengers;
import dev.sameworld.examples.rails.traffic.Platforms;
import dev.sameworld.examples.rails.traffic.Rail;
import dev.sameworld.examples.rails.traffic.Route;
import dev.sameworld.examples.rails.traffic.Site;
import dev.sameworld.testkit.Link;
import dev.sameworld.testkit.TestRoom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class AgreementTest {
    private static final List<Class<?>> SIMULATED = Stream.<Class<?>>concat(
                    Part.TYPES.stream(),
                    Stream.of(
                            Rail.class,
                            Site.class,
                            Platforms.class,
                            Motion.class,
                            Route.class,
                            Journey.class,
                            Passengers.class))
            .toList();

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("rails.seeds", 1));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void threeEditorsWithDifferentDelaysAndJoinTimesAgreeBitForBit(long seed) {
        TestRoom room = TestRoom.builder(RailsRules.LAKESIDE).seed(seed).open();
        room.run(tx -> tx.setSpeed(4));
        Whims whims = new Whims(seed);
        List<Editor> editors = new ArrayList<>();
        List<Drift> drifts = new ArrayList<>();
        List<CompletableFuture<Void>> edits = new ArrayList<>();
        for (int delay : List.of(5, 70, 180)) {
            Editor joiner = new Editor(room.join(
                    "p" + delay, Link.delay(Duration.ofMillis(delay)).withJitter(Duration.ofMillis(delay / 4))));
            joiner.client.simulator().onDrift(drifts::add);
            editors.add(joiner);
            for (int i = 0; i < 50; i++) {
                Editor editor = whims.any(editors);
                edits.add(
                        switch (whims.any(List.of("tool", "tool", "tool", "tool", "undo", "undo", "redo"))) {
                            case "undo" -> editor.client.undo();
                            case "redo" -> editor.client.redo();
                            default -> editor.start(whims.tool(editor.client.world(), whims.anyKind()));
                        });
                room.tick(4);
                new Audit(room.world()).trains();
            }
        }
        room.advanceUntil(() -> edits.stream().allMatch(CompletableFuture::isDone));
        room.advance(Duration.ofSeconds(3));
        room.run(tx -> tx.setSpeed(0));
        room.settle();

        new Audit(room.world()).everything();
        assertThat(edits.stream().filter(edit -> !edit.isCompletedExceptionally()))
                .hasSizeGreaterThan(40);
        assertThat(room.world().singleton(Delivered.class).passengers()).isPositive();
        assertThat(drifts).isEmpty();
        for (Editor editor : editors) {
            assertThat(editor.client.simulator().state()).isEqualTo(Simulator.State.IN_STEP);
            assertThat(editor.client.replica().step()).isEqualTo(room.world().step());
            assertThat(Editor.contents(editor.client.replica(), SIMULATED))
                    .isEqualTo(Editor.contents(room.world(), SIMULATED));
            assertThat(Editor.contents(editor.client.world(), Part.TYPES))
                    .isEqualTo(Editor.contents(room.world(), Part.TYPES));
        }
    }
}
