package dev.sameworld.testkit;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Game;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.Peer;
import dev.sameworld.internal.wire.Section;
import dev.sameworld.testkit.Field.Blob;
import dev.sameworld.testkit.Field.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A Java client sends a batch a tick, up to 60 a second, however often the game gives it something to send. */
@Tag("edges")
class BatchEdgesTest {
    record Aim(int at) {}

    record Steer(int to) {}

    record Poke() {}

    private static final int FRAME_MILLIS = 2;

    private TestRoom room;
    private TestClient ann;

    private void open(int tickRate) {
        Game game = Playground.owners()
                .tickRate(tickRate)
                .input(Aim.class, (tx, player, aim) -> {})
                .input(Steer.class, (tx, player, steer) -> {})
                .predicted(Steer.class)
                .command(Poke.class, (tx, player, poke) -> {})
                .command(Blob.class, (tx, player, blob) -> {})
                .build();
        room = TestRoom.of(game);
        ann = room.join("ann");
        room.settle();
    }

    /** Acknowledgements, and pings that go alone, are not batches. */
    private long batchesInASecond(IntConsumer eachFrame) {
        List<Section> firstSections = new ArrayList<>();
        Pipe up = Field.wireOf(ann).up;
        Peer server = up.farEnd();
        up.leadTo(Peer.of(
                message -> {
                    firstSections.add(Section.read(new BitReader(message)));
                    server.send(message);
                },
                server::close));
        ann.pause();
        for (int frame = 0; frame < 1000 / FRAME_MILLIS; frame++) {
            eachFrame.accept(frame);
            ann.update();
            room.advance(ofMillis(FRAME_MILLIS));
        }
        ann.resume();
        return firstSections.stream()
                .filter(section -> section != Section.ACK && section != Section.PING)
                .count();
    }

    @ParameterizedTest
    @CsvSource({"59, 59", "60, 60", "61, 60", "1000, 60"})
    void inputs(int tickRate, int batches) {
        open(tickRate);

        assertThat(batchesInASecond(frame -> ann.input(new Aim(frame)))).isEqualTo(batches);
    }

    @ParameterizedTest
    @CsvSource({"59, 59", "60, 60", "61, 60", "1000, 60"})
    void stepsWritesAndCommandsShareThemAndNoneIsLost(int tickRate, int batches) {
        open(tickRate);
        List<CompletableFuture<Void>> pokes = new ArrayList<>();

        long sent = batchesInASecond(frame -> {
            ann.input(new Steer(frame));
            ann.write(tx -> tx.set(ann.avatar(), new Position(frame, 0)));
            pokes.add(ann.send(new Poke()));
        });
        room.settle();

        assertThat(sent).isEqualTo(batches);
        assertThat(pokes).allSatisfy(poke -> assertThat(poke).isCompleted());
        assertThat(room.world().get(ann.avatar(), Position.class).x()).isEqualTo(499);
    }

    @Test
    void partsGoAtTheLimitThoughTheTickIsSlower() {
        open(20);
        CompletableFuture<Void> large = ann.send(Field.noise(1_100_000));

        assertThat(batchesInASecond(frame -> {})).isEqualTo(60);
        ann.await(large);
    }
}
