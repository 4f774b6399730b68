package dev.sameworld.server.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.internal.save.Row;
import dev.sameworld.internal.save.Store.Batch;
import dev.sameworld.internal.save.Store.Reading;
import dev.sameworld.internal.save.Store.RoomKey;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A new store for each test, and short ways to fill it. */
@Timeout(60)
abstract class StoreFixture {
    static final RoomKey LOBBY = new RoomKey("game", "lobby");
    static final RoomKey CAVE = new RoomKey("game", "cave");

    @TempDir
    Path folder;

    Location location;
    SqlStore store;
    final ExecutorService threads = Executors.newCachedThreadPool();

    abstract Location newLocation() throws Exception;

    @BeforeEach
    void open() throws Exception {
        location = newLocation();
        store = location.open(Access.SERVE);
    }

    @AfterEach
    void close() {
        threads.shutdownNow();
        store.close();
    }

    static Row row(String group, long id, String text) {
        return new Row(new Row.Key(group, id, "Part"), text.getBytes(UTF_8));
    }

    static Batch put(Row... rows) {
        return new Batch(false, List.of(), List.of(), List.of(rows));
    }

    static Batch noise(int rows, int bytesEach) {
        return put(IntStream.range(0, rows)
                .mapToObj(id -> {
                    byte[] bytes = new byte[bytesEach];
                    ThreadLocalRandom.current().nextBytes(bytes);
                    return new Row(new Row.Key("", id, "Noise"), bytes);
                })
                .toArray(Row[]::new));
    }

    long write(RoomKey room, Batch batch) {
        long incarnation = store.claim(room).incarnation();
        assertThat(store.write(room, incarnation, batch)).isTrue();
        return incarnation;
    }

    static List<String> texts(Reading reading) {
        return reading.rows().stream()
                .map(row -> new String(row.bytes(), UTF_8))
                .toList();
    }

    List<String> texts(RoomKey room) {
        return texts(store.read(room, null));
    }
}
