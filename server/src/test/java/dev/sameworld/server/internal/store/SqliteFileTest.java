package dev.sameworld.server.internal.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.server.Jvm;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files that must not be used, and processes that meet at one. */
class SqliteFileTest extends StoreFixture {
    @Override
    Location newLocation() {
        return Location.ofFolder(folder);
    }

    @ParameterizedTest
    @CsvSource({
        "garbage, is damaged",
        "empty, is damaged",
        "half, is damaged",
        "last bytes, is damaged",
        "one page, is damaged",
        "a name in the index, is damaged",
        "foreign, not a Sameworld database",
        "newer, use a newer Sameworld"
    })
    void unusableFileIsReportedAndLeftAsItWas(String harm, String said) throws Exception {
        write(LOBBY, noise(200, 500));
        store.close();
        Path file = folder.resolve("saves.db");
        byte[] good = Files.readAllBytes(file);
        switch (harm) {
            case "garbage" -> Files.writeString(file, "not a database\n".repeat(1000));
            case "empty" -> Files.write(file, new byte[0]);
            case "half" -> Files.write(file, Arrays.copyOf(good, 10 * 4096));
            case "last bytes" -> Files.write(file, Arrays.copyOf(good, good.length - 10));
            case "one page" -> {
                Arrays.fill(good, 10 * 4096, 11 * 4096, (byte) 0);
                Files.write(file, good);
            }
            case "a name in the index" -> {
                good[new String(good, ISO_8859_1).lastIndexOf("gamelobby") + "game".length()] = 'h';
                Files.write(file, good);
            }
            case "foreign" -> {
                Files.delete(file);
                execute(file, "CREATE TABLE recipes (name)");
            }
            default -> execute(file, "UPDATE sameworld_layout SET version = 99");
        }
        byte[] before = Files.readAllBytes(file);

        for (Access access : List.of(Access.SERVE, Access.SERVE, Access.WRITE)) {
            assertThatThrownBy(() -> location.open(access))
                    .isInstanceOf(UncheckedIOException.class)
                    .hasMessageContainingAll(file.toString(), said)
                    .hasMessageNotContaining("\n");
        }
        assertThat(file).hasBinaryContent(before);
    }

    private static void execute(Path file, String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file)) {
            Sql.execute(connection, sql);
        }
    }

    @Test
    void logWithoutItsFileIsNotTakenForANewStore() throws Exception {
        Path log = Files.writeString(folder.resolve("lost.db-wal"), "commits");

        assertThatThrownBy(() -> Location.ofFile(folder.resolve("lost.db")).open(Access.SERVE))
                .hasMessageContaining("is missing");
        assertThat(log).hasContent("commits");
    }

    @Test
    void readingMakesNothing() {
        Path typo = folder.resolve("typo");

        assertThatThrownBy(() -> Location.ofFolder(typo).open(Access.READ)).hasMessageContaining("there are no saves");
        assertThat(typo).doesNotExist();
    }

    @Test
    void backupNeverReplacesTheStore() {
        assertThatThrownBy(() -> Backup.write(location, folder.resolve("saves.db"), true))
                .hasMessageContaining("is a live store");
    }

    @Test
    void secondServerIsRefusedHereAndInAnotherProcess() throws Exception {
        assertThatThrownBy(() -> location.open(Access.SERVE)).hasMessageStartingWith("another server is using");

        Process other = startOtherServer();
        try (BufferedReader said = other.inputReader(UTF_8)) {
            assertThat(said.readLine()).startsWith("another server is using");
        } finally {
            other.destroyForcibly().waitFor();
        }
    }

    @Test
    void killedServerLeavesItsWritesAndNoLock() throws Exception {
        store.close();
        Process other = startOtherServer();
        try (BufferedReader said = other.inputReader(UTF_8)) {
            assertThat(said.readLine()).isEqualTo("written");
            assertThatThrownBy(() -> location.open(Access.SERVE)).hasMessageStartingWith("another server is using");
        } finally {
            other.destroyForcibly().waitFor();
        }

        store = location.open(Access.SERVE);
        assertThat(texts(LOBBY)).containsExactly("confirmed");
    }

    @Test
    void missingPostgresDriverIsNamed() throws Exception {
        Process other = startOtherServer("jdbc:postgresql://127.0.0.1:0/saves");
        try (BufferedReader said = other.inputReader(UTF_8)) {
            assertThat(said.readLine()).endsWith("add the dependency org.postgresql:postgresql");
        } finally {
            other.destroyForcibly().waitFor();
        }
    }

    private Process startOtherServer() throws IOException {
        return startOtherServer("jdbc:sqlite:" + location);
    }

    private Process startOtherServer(String url) throws IOException {
        String classes = Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> !Path.of(entry).getFileName().toString().startsWith("postgresql-"))
                .collect(Collectors.joining(File.pathSeparator));

        // A killed process leaves SQLite's unpacked library behind, so it goes where the test cleans up.
        return Jvm.of(List.of(Jvm.QUICK, "-Dorg.sqlite.tmpdir=" + folder, "-cp", classes), OtherServer.class, url)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    static final class OtherServer {
        private OtherServer() {}

        public static void main(String[] args) throws IOException {
            try (SqlStore store = Location.ofUrl(args[0]).open(Access.SERVE)) {
                store.write(LOBBY, store.claim(LOBBY).incarnation(), put(row("", 1, "confirmed")));
                System.out.println("written");
                System.in.transferTo(OutputStream.nullOutputStream());
            } catch (UncheckedIOException e) {
                System.out.println(e.getMessage());
            }
        }
    }
}
