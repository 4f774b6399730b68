package dev.sameworld.testkit;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Bytes;
import dev.sameworld.Disconnected;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Player;
import dev.sameworld.internal.recording.Frame;
import dev.sameworld.internal.recording.RecordingFile;
import dev.sameworld.internal.recording.Replay;
import dev.sameworld.testkit.Pageant.Sparks;
import dev.sameworld.testkit.Pageant.Weather;
import dev.sameworld.testkit.Pageant.Whisper;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The limits of a recording and its replay, at each figure and past it. */
@Tag("edges")
class RecordingEdgesTest {
    record Hoard(List<Bytes> sacks) {}

    @ParameterizedTest
    @CsvSource({"99999, 0", "100000, 1"})
    void ticksMergeOnceTheWriterIsFarBehind(int behind, int merged) {
        TestRoom room = TestRoom.of(Pageant.GAME);
        List<Entity> all = room.compute(tx ->
                Stream.generate(() -> tx.spawn(new Sparks(0))).limit(10_000).toList());
        Tape tape = new Tape(room);
        room.advance(ofSeconds(2));
        room.stage.storeStalledUntilNanos = room.stage.time.now() + ofSeconds(2).toNanos();

        for (int left = behind; left > 0; left -= all.size()) {
            Sparks sparks = new Sparks(left);
            List<Entity> changed = all.subList(0, Math.min(left, all.size()));
            room.run(tx -> changed.forEach(entity -> tx.set(entity, sparks)));
            room.tick(1);
        }
        room.run(tx -> tx.setSingleton(new Weather(7)));
        room.tick(1);
        RecordingFile file = tape.stop();

        assertThat(Tape.frames(file).stream().mapToLong(Frame::skipped).sum()).isEqualTo(merged);
        assertThat(file.seek(file.lastTick()).part("Weather").wire(1)).isEqualTo(List.of(7L));
    }

    @ParameterizedTest
    @CsvSource({"16384, 0", "16385, 1"})
    void eventsPastTheBoundAreCounted(int emitted, int lost) {
        TestRoom room = TestRoom.of(Pageant.GAME);
        Tape tape = new Tape(room);

        room.run(tx -> IntStream.range(0, emitted).forEach(i -> tx.emit(new Whisper(""))));

        Frame frame = Tape.frames(tape.stop()).get(0);
        assertThat(frame.events()).hasSize(16_384);
        assertThat(frame.lostEvents()).isEqualTo(lost);
    }

    /** Its sacks share their bytes, so that the heap is left to the recording. */
    private static Hoard hoard(int lessThan64MiB) {
        List<Bytes> sacks = new ArrayList<>(Collections.nCopies(63, Bytes.copyOf(new byte[1 << 20])));
        sacks.add(Bytes.copyOf(new byte[(1 << 20) - lessThan64MiB]));
        return new Hoard(sacks);
    }

    /** The margin is for the sacks' lengths, and the little else that is in the block. BlockEdgesTest has the exact byte. */
    @Test
    @Tag("long")
    void valueThatFillsABlockIsReadBackAndALargerOneStopsTheRecording() {
        TestRoom room = TestRoom.of(Game.named("cave").component(Hoard.class).build());
        Tape whole = new Tape(room);
        Entity chest = room.spawn(hoard(256));
        RecordingFile file = whole.stop();
        assertThat(((byte[]) file.seek(file.lastTick()).part("Hoard").stored().get(chest.id())).length)
                .isBetween((64 << 20) - 256, 64 << 20);

        room.run(tx -> tx.despawn(chest));
        Tape cut = new Tape(room);
        Entity larger = room.spawn(hoard(0));
        assertThatThrownBy(cut::stop).hasRootCauseMessage("a value of about 64 MiB is too large");
        room.tick(1);
        assertThat(room.world().exists(larger)).isTrue();
    }

    @Test
    @Tag("long")
    void replayTakesItsViewersAndAsManySpectators() {
        RecordingFile file = new Tape(TestRoom.of(Pageant.GAME)).stop();
        Replay replay = new Replay(file, file.firstTick(), file.lastTick(), 1, true, Player.NONE, Entity.NONE);
        TestRoom theatre = TestRoom.of(replay.game());

        assertFullAfter(256, name -> theatre.join("player " + name, Link.PERFECT, Pageant.GAME));
        assertFullAfter(256, name -> theatre.spectate("spectator " + name, Pageant.GAME));
    }

    private static void assertFullAfter(int viewers, Consumer<String> enter) {
        IntStream.range(0, viewers).forEach(i -> enter.accept("" + i));
        assertThatThrownBy(() -> enter.accept("late"))
                .isInstanceOfSatisfying(
                        Disconnected.class, why -> assertThat(why.reason()).isEqualTo(Disconnected.Reason.FULL));
    }
}
