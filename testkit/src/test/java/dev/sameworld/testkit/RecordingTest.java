package dev.sameworld.testkit;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Bytes;
import dev.sameworld.Disconnected;
import dev.sameworld.Entity;
import dev.sameworld.Recording;
import dev.sameworld.RoomHandle;
import dev.sameworld.internal.form.ExactForms;
import dev.sameworld.internal.form.Form;
import dev.sameworld.internal.form.Forms;
import dev.sameworld.internal.form.Mapper;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.game.Components;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.recording.Cursor;
import dev.sameworld.internal.recording.Frame;
import dev.sameworld.internal.recording.Part;
import dev.sameworld.internal.recording.RecordingFile;
import dev.sameworld.internal.room.Room;
import dev.sameworld.internal.room.RoomProbe;
import dev.sameworld.internal.save.SavedTypes;
import dev.sameworld.internal.world.Column;
import dev.sameworld.internal.world.WorldState;
import dev.sameworld.testkit.Pageant.Pack;
import dev.sameworld.testkit.Pageant.Shout;
import dev.sameworld.testkit.Pageant.Sparks;
import dev.sameworld.testkit.Pageant.Weather;
import dev.sameworld.testkit.Pageant.Whisper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordingTest {
    private static final SavedTypes SAVED = new SavedTypes(GameDefinition.of(Pageant.GAME));

    private final NavigableMap<Long, WorldState> history = new TreeMap<>();

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void everyTickHasExactlyTheStateThatTheRoomHad(long seed) {
        Random random = new Random(seed);
        TestRoom room = TestRoom.builder(Pageant.GAME).seed(seed).open();
        TestClient ann = room.join("ann");
        room.settle();
        Tape tape = new Tape(room);
        remember(room);
        Entity crate = Entity.NONE;
        for (int tick = 0; tick < 200; tick++) {
            for (int changes = random.nextInt(5); changes > 0; changes--) {
                room.run(tx -> Pageant.stir(tx, ann.player(), random));
            }
            if (tick % 40 == 20) {
                // Large values bring on key frames, and split ticks and key frames across blocks.
                Entity old = crate;
                crate = room.compute(tx -> {
                    tx.despawn(old);
                    return tx.spawn(heavy(random, seed % 2 == 0 ? 1 << 20 : 1 << 18), new Sparks(1));
                });
            }
            if (tick == 10) {
                // A chunk that nobody is near is loaded, and let go five seconds later.
                room.run(tx -> tx.chunkAt(Pageant.FLOOR, 100, 0, 0));
            }
            room.tick(1);
            remember(room);
        }
        RecordingFile file = tape.stop();

        assertThat(file.cutShort()).isFalse();
        assertThat(file.keyFrames()).isGreaterThan(1);
        assertThat(file.firstTick()).isEqualTo(history.firstKey());
        assertThat(checkEveryKnownTick(file)).isEqualTo(history.size());
        for (int seeks = 0; seeks < 8; seeks++) {
            long tick = history.firstKey() + random.nextInt(history.size());
            assertSame(file.seek(tick), history.get(tick));
        }
    }

    private static Pack heavy(Random random, int size) {
        byte[] seal = new byte[size];
        Arrays.fill(seal, (byte) random.nextInt());
        return new Pack(List.of(), Map.of(), Optional.empty(), Bytes.copyOf(seal));
    }

    @Test
    void stalledDiskMergesTicksAndKeepsTheirEvents() {
        TestRoom room = TestRoom.of(Pageant.GAME);
        room.run(tx -> IntStream.range(0, 15_000).forEach(i -> tx.spawn(new Sparks(0))));
        Tape tape = new Tape(room);
        remember(room);
        room.stage.storeStalledUntilNanos = room.stage.time.now() + ofSeconds(1).toNanos();
        for (int tick = 1; tick <= 24; tick++) {
            int now = tick;
            room.run(tx -> {
                tx.entities(Sparks.class).stream().skip(now).forEach(entity -> tx.set(entity, new Sparks(now)));
                tx.despawn(tx.entities(Sparks.class).get(0));
                tx.emit(new Whisper("tick " + now));
            });
            room.tick(1);
            remember(room);
        }
        RecordingFile file = tape.stop();

        List<Frame> frames = Tape.frames(file);
        long skipped = frames.stream().mapToLong(Frame::skipped).sum();
        assertThat(skipped).isBetween(5L, 20L);
        assertThat(checkEveryKnownTick(file)).isEqualTo(history.size() - skipped);
        assertThat(frames.stream().flatMap(frame -> frame.events().stream())).hasSize(24);
    }

    @Test
    void fullDiskStopsTheRecordingAndNotTheRoom() {
        TestRoom room = TestRoom.of(Pageant.GAME);
        TestClient ann = room.join("ann");
        room.settle();
        SmallDisk disk = new SmallDisk(2500);
        Recording recording = room.handle().record(disk);
        Random random = new Random(1);
        for (int tick = 0; tick < 400 && !recording.ended().isDone(); tick++) {
            room.run(tx -> Pageant.stir(tx, ann.player(), random));
            room.tick(1);
            remember(room);
        }

        assertThatThrownBy(() -> recording.ended().getNow(null)).hasRootCauseMessage("No space left on device");
        assertThat(disk.closed).isTrue();
        ann.await(ann.send(new Shout("still here")));
        RecordingFile file = Tape.open(disk.kept.toByteArray());
        assertThat(file.cutShort()).isTrue();
        assertSame(file.seek(file.lastTick()), history.get(file.lastTick()));
    }

    private static final class SmallDisk extends OutputStream {
        final ByteArrayOutputStream kept = new ByteArrayOutputStream();
        final int size;
        boolean closed;

        SmallDisk(int size) {
            this.size = size;
        }

        @Override
        public void write(int octet) throws IOException {
            if (kept.size() == size) {
                throw new IOException("No space left on device");
            }
            kept.write(octet);
        }

        @Override
        public void close() {
            closed = true;
        }
    }

    @Test
    void roomThatStopsEndsItsRecordingsWithItsPlayersStillThere() {
        TestRoom room = TestRoom.of(Pageant.GAME);
        TestClient ann = room.join("ann");
        Entity avatar = ann.avatar();
        RoomHandle handle = room.handle();
        List<Tape> tapes = List.of(new Tape(room), new Tape(room));

        room.stop();

        for (Tape tape : tapes) {
            RecordingFile file = Tape.open(tape.toByteArray());
            assertThat(file.cutShort()).isFalse();
            assertThat(file.seek(file.lastTick()).part("Secret").wire(avatar.id()))
                    .isEqualTo(List.of("mine"));
        }
        assertThat(handle.closed()).isCompleted();
    }

    @Test
    void roomThatIsGivenUpStillWritesItsLastTicks() {
        TestRoom room = TestRoom.of(Pageant.GAME);
        Tape tape = new Tape(room);
        room.run(tx -> tx.setSingleton(new Weather(9)));
        room.tick(1);

        ((Room) room.handle()).giveUp(new Disconnected(Disconnected.Reason.FAILED, "stuck"));

        RecordingFile file = tape.stop();
        assertThat(file.seek(file.lastTick()).part("Weather").wire(1)).isEqualTo(List.of(9L));
    }

    @Test
    void noIdentityCredentialOrSeedIsRecorded() {
        TestRoom room = TestRoom.builder(Pageant.GAME)
                .authenticator((game, credential) -> Optional.of("ann@example.org"))
                .open();
        Tape tape = new Tape(room);
        TestClient ann = room.join("ann");
        room.run(tx -> tx.setSingleton(new Weather(tx.random().nextInt())));
        RecordingFile file = tape.stop();

        assertThat(file.head().parts().keySet().stream().filter(name -> name.startsWith("$")))
                .containsExactlyInAnyOrder(
                        "$alive",
                        "$avatar",
                        "$holder",
                        "$zone",
                        "$jumps",
                        "$map",
                        "$owner",
                        "$players",
                        "$audiences",
                        "$member");
        assertThat(file.seek(file.lastTick()).part("$member").wire(ann.player().id()))
                .isNotNull()
                .asString()
                .doesNotContain("ann");
    }

    @Test
    void stillRoomAddsNothing() {
        TestRoom room = TestRoom.of(Pageant.GAME);
        Tape tape = new Tape(room);
        room.advance(ofSeconds(2));
        int size = tape.size();

        room.advance(ofSeconds(60));

        assertThat(tape.size()).isPositive().isEqualTo(size);
        RecordingFile file = tape.stop();
        assertThat(file.lastTick() - file.firstTick()).isGreaterThanOrEqualTo(62 * 20);
    }

    private void remember(TestRoom room) {
        WorldState world = new RoomProbe((Room) room.handle()).world();
        history.put(world.tick(), world.snapshot());
    }

    /** Returns how many there were. */
    private long checkEveryKnownTick(RecordingFile file) {
        Cursor cursor = file.seek(history.firstKey());
        long known = 0;
        for (WorldState world : history.values()) {
            if (cursor.nextTick() == world.tick()) {
                cursor.advance();
            }
            if (!cursor.skipped(world.tick())) {
                assertSame(cursor, world);
                known++;
            }
        }
        return known;
    }

    /** Turns what was read back into the game's own values, so that a fault in the encoding cannot cancel out. */
    private static void assertSame(Cursor cursor, WorldState world) {
        Components components = world.components();
        for (ComponentType type : components.replicated()) {
            assertSame(cursor.part(type.name()), world, type, type.value().form());
        }
        assertSame(cursor.alive(), world, components.alive, Forms.BOOLEAN);
        assertSame(cursor.part("$audiences"), world, components.audiences, SAVED.formOf(components.audiences));
        assertThat(toMap(cursor.part(Part.CHUNKS).stored())).isEqualTo(toMap(world.column(components.chunks)));
    }

    private static void assertSame(Part part, WorldState world, ComponentType column, Form form) {
        Mapper mapper = ExactForms.saved(form).mapper(part.type());
        Map<Long, Object> read = new HashMap<>();
        part.stored().forEach((id, row) -> read.put(id, mapper.fromWire(part.wire(id))));
        assertThat(read).as("%s at tick %d", part.name(), world.tick()).isEqualTo(toMap(world.column(column)));
    }

    private static Map<Long, Object> toMap(Column<Object> column) {
        Map<Long, Object> map = new HashMap<>();
        column.forEach(map::put);
        return map;
    }
}
