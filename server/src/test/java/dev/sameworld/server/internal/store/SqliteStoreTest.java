package dev.sameworld.server.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.internal.save.Store.Batch;
import dev.sameworld.internal.save.StoreFailure;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class SqliteStoreTest extends StoreContract {
    @Override
    Location newLocation() {
        return Location.ofFolder(folder);
    }

    /** A frame of the log has the database's size in its second word if it ends a commit. */
    @Override
    long commits() throws IOException {
        ByteBuffer log = ByteBuffer.wrap(Files.readAllBytes(folder.resolve("saves.db-wal")));
        long commits = 0;
        for (int frame = 32; frame < log.limit(); frame += 24 + log.getInt(8)) {
            commits += log.getInt(frame + 4) == 0 ? 0 : 1;
        }
        return commits;
    }

    private long pragma(String text) throws SQLException {
        return store.database.write(open -> Sql.number(open, "PRAGMA " + text));
    }

    private long bytesOnDisk() {
        return Arrays.stream(folder.toFile().listFiles())
                .mapToLong(File::length)
                .sum();
    }

    @Test
    void commitsAreSynced() throws Exception {
        assertThat(pragma("synchronous")).isEqualTo(2);
        assertThat(pragma("fullfsync")).isEqualTo(1);
    }

    @Test
    void fullDiskFailsWhatDoesNotFitUntilThereIsRoom() throws Exception {
        long lobby = write(LOBBY, put(row("", 1, "a")));
        long cave = store.claim(CAVE).incarnation();
        pragma("max_page_count = " + pragma("page_count"));
        Batch large = noise(100, 1000);

        assertThat(together(List.of(
                        () -> store.write(LOBBY, lobby, put()),
                        () -> store.write(CAVE, cave, large),
                        () -> store.write(LOBBY, lobby, put(row("", 1, "b"))))))
                .containsExactly(true, "the disk is full", true);
        assertThatThrownBy(store::probe).isInstanceOf(StoreFailure.class).hasMessage("the disk is full");
        assertThat(texts(LOBBY)).containsExactly("b");

        pragma("max_page_count = 1000000");
        store.probe();
        assertThat(store.write(CAVE, cave, large)).isTrue();
    }

    @Test
    void smallWriteToALargeRoomCostsAFewPages() {
        long mine = write(LOBBY, noise(20_000, 20));
        long before = bytesOnDisk();

        store.write(LOBBY, mine, noise(1, 20));

        assertThat(bytesOnDisk() - before).isBetween(1L, 5 * 4096L);
    }

    @Test
    void steadyRewritingPlateausThoughReadersOverlap() throws Exception {
        long mine = write(LOBBY, noise(500, 500));
        AtomicBoolean done = new AtomicBoolean();
        Callable<Boolean> reader = () -> {
            while (!done.get()) {
                assertThat(store.read(LOBBY, null).rows()).hasSize(500);
            }
            return true;
        };
        List<Future<Boolean>> readers = List.of(threads.submit(reader), threads.submit(reader), threads.submit(reader));
        long largest = 0;
        // Each is 250 kB, so even the fewer would take a log that is never trimmed past the bound.
        int writes = Boolean.getBoolean("tests.long") ? 300 : 120;
        for (int i = 0; i < writes; i++) {
            store.write(LOBBY, mine, noise(500, 500));
            largest = Math.max(largest, bytesOnDisk());
        }
        done.set(true);

        for (Future<Boolean> each : readers) {
            each.get();
        }
        assertThat(largest).isLessThan(3L * SqliteDialect.LOG_LIMIT_BYTES);
        store.close();
        assertThat(bytesOnDisk()).isLessThan(500_000);
    }

    @Test
    void deletedRoomsPagesAreReused() throws Exception {
        write(LOBBY, noise(1000, 500));
        long pages = pragma("page_count");

        store.replace(List.of(LOBBY), room -> List.of(), true);
        write(CAVE, noise(1000, 500));

        assertThat(pragma("page_count")).isLessThanOrEqualTo(pages + 1);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void nothingIsConfirmedWhileTheFileIsGone() throws Exception {
        long mine = write(LOBBY, put(row("", 1, "a")));

        Files.move(folder.resolve("saves.db"), folder.resolve("away"));
        assertThatThrownBy(() -> store.write(LOBBY, mine, put(row("", 1, "b")))).hasMessage("the save file is gone");

        Files.move(folder.resolve("away"), folder.resolve("saves.db"));
        assertThat(store.write(LOBBY, mine, put(row("", 1, "b")))).isTrue();
    }
}
