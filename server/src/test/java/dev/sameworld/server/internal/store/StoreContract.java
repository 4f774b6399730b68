package dev.sameworld.server.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.internal.save.Catalog;
import dev.sameworld.internal.save.Row;
import dev.sameworld.internal.save.SaveImage;
import dev.sameworld.internal.save.Store.Batch;
import dev.sameworld.internal.save.Store.Claim;
import dev.sameworld.internal.save.Store.Reading;
import dev.sameworld.internal.save.Store.RoomKey;
import dev.sameworld.internal.type.TextType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What both databases must do. */
abstract class StoreContract extends StoreFixture {
    /** A number that rises by one with each transaction that writes. */
    abstract long commits() throws Exception;

    @Test
    void claimedRoomDoesNotExistUntilItIsWritten() {
        assertThat(store.read(LOBBY, null)).isEqualTo(new Reading(false, 0, List.of()));
        assertThat(store.claim(LOBBY)).isEqualTo(new Claim(1, 0));
        assertThat(store.read(LOBBY, null)).isEqualTo(new Reading(false, 0, List.of()));
        assertThat(store.rooms()).isEmpty();

        store.write(LOBBY, 1, put(row("", 1, "a")));
        store.probe();

        assertThat(store.read(LOBBY, "other")).isEqualTo(new Reading(true, 1, List.of()));
        assertThat(store.claim(LOBBY)).isEqualTo(new Claim(2, 1));
        assertThat(store.summaries()).containsExactly(new SqlStore.Summary(LOBBY, 1, 1, 1));
    }

    @Test
    void batchIsAppliedInOrderToItsRoomAlone() {
        write(CAVE, put(row("", 1, "cave"), row("p", 1, "cave p")));
        long mine = write(
                LOBBY, put(row("", 1, "a"), row("", 2, "b"), row("", 3, "c"), row("p", 1, "d"), row("p", 2, "e")));

        store.write(
                LOBBY,
                mine,
                new Batch(
                        false,
                        List.of("p"),
                        List.of(row("", 1, "").key(), row("", 2, "").key()),
                        List.of(row("", 2, "B"), row("", 3, ""), row("p", 2, "E"))));
        assertThat(texts(LOBBY)).containsExactly("B", "", "E");
        assertThat(texts(store.read(LOBBY, "p"))).containsExactly("E");

        store.write(LOBBY, mine, new Batch(true, List.of(), List.of(), List.of(row("", Long.MAX_VALUE, "only"))));
        assertThat(texts(LOBBY)).containsExactly("only");
        assertThat(texts(CAVE)).containsExactly("cave", "cave p");
    }

    @Test
    void claimFromAnotherProcessFencesTheWriter() {
        long old = write(LOBBY, put(row("", 1, "kept")));
        try (SqlStore other = location.open(Access.WRITE)) {
            other.claim(LOBBY);
        }

        assertThat(store.write(LOBBY, old, put(row("", 1, "stale")))).isFalse();
        assertThat(texts(LOBBY)).containsExactly("kept");
        assertThat(store.read(LOBBY, null).revision()).isEqualTo(1);
    }

    @Test
    void deletionFencesAndNeverGivesAnIncarnationAgain() {
        long old = write(LOBBY, put(row("", 1, "a")));

        store.replace(List.of(LOBBY), room -> List.of(), true);

        assertThat(store.write(LOBBY, old, put(row("", 1, "stale")))).isFalse();
        assertThat(store.read(LOBBY, null)).isEqualTo(new Reading(false, 2, List.of()));
        assertThat(store.claim(LOBBY).incarnation()).isGreaterThan(old + 1);
    }

    @Test
    void replacingIsAllOrNothing() {
        long mine = write(LOBBY, put(row("", 1, "kept")));

        assertThat(store.replace(List.of(CAVE, LOBBY), room -> List.of(row("", 1, "new")), false))
                .containsExactly(LOBBY);

        assertThat(store.rooms()).containsExactly(LOBBY);
        assertThat(store.write(LOBBY, mine, put())).isTrue();
    }

    @Test
    void namesAreAnyTextAndOutliveTheProcess() {
        List<String> names = List.of("a", "A", "a ", "a\0b", "\u00e9", "e\u0301", "世界🌍", "'; --", "%", "1", "01");
        names.forEach(name -> write(new RoomKey("game", name), put(row(name, 1, name))));
        store.close();
        store = location.open(Access.READ);

        assertThat(store.rooms()).extracting(RoomKey::room).containsExactlyInAnyOrderElementsOf(names);
        names.forEach(name ->
                assertThat(texts(store.read(new RoomKey("game", name), name))).containsExactly(name));
        assertThatThrownBy(store::probe).hasMessage("the database is read-only");
    }

    @Test
    void waitingWritesShareOneCommitThoughOneIsStale() throws Exception {
        List<Callable<Boolean>> writes = new ArrayList<>();
        for (int i = 0; i < 20; i++) {
            RoomKey room = new RoomKey("game", "room" + i);
            long incarnation = store.claim(room).incarnation();
            writes.add(() -> store.write(room, incarnation, put(row("", 1, "x"))));
        }
        store.claim(new RoomKey("game", "room3"));
        long before = commits();

        List<Object> outcomes = together(writes);

        assertThat(commits() - before).isLessThanOrEqualTo(2);
        assertThat(outcomes.remove(3)).isEqualTo(false);
        assertThat(outcomes).containsOnly(true);
    }

    /** The plain path is one write to a commit, under another game's name. */
    @Test
    void writesThatShareStatementsDoWhatTheyWouldAlone() throws Exception {
        Random random = new Random(7);
        for (int room = 0; room < 40; room++) {
            store.claim(new RoomKey("alone", "room" + room));
            store.claim(new RoomKey("shared", "room" + room));
        }
        List<Writes.Write> writes = new ArrayList<>();
        List<Boolean> alone = new ArrayList<>();
        for (int i = 0; i < 120; i++) {
            String room = "room" + random.nextInt(40);
            long incarnation = random.nextInt(5) == 0 ? 9 : 1;
            Batch batch = new Batch(
                    random.nextInt(6) == 0,
                    random.nextInt(4) == 0 ? List.of("g" + random.nextInt(2)) : List.of(),
                    randomRows(random).stream().map(Row::key).toList(),
                    randomRows(random));
            alone.add(store.write(new RoomKey("alone", room), incarnation, batch));
            writes.add(new Writes.Write(new RoomKey("shared", room), incarnation, batch));
        }
        long before = commits();

        List<CompletableFuture<Boolean>> shared = store.database.write(held -> writes.stream()
                .map(write -> store.startWrite(write.room(), write.incarnation(), write.batch()))
                .toList());

        assertThat(shared.stream().map(CompletableFuture::join))
                .isEqualTo(alone)
                .contains(true, false);
        assertThat(commits() - before).isLessThanOrEqualTo(2);
        for (int room = 0; room < 40; room++) {
            assertThat(store.read(new RoomKey("shared", "room" + room), null))
                    .usingRecursiveComparison()
                    .isEqualTo(store.read(new RoomKey("alone", "room" + room), null));
        }
    }

    private static List<Row> randomRows(Random random) {
        return random.ints(random.nextInt(4), 0, 6)
                .boxed()
                .map(place -> row("g" + place % 2, place, "text " + random.nextInt()))
                .toList();
    }

    @Test
    void failingRoomFailsNoOtherAndLeavesNothing() throws Exception {
        long lobby = store.claim(LOBBY).incarnation();
        long cave = store.claim(CAVE).incarnation();
        Batch broken = put(row("", 1, "half"), new Row(new Row.Key("", 2, "Part"), null));

        List<Object> outcomes = together(List.of(
                () -> store.write(LOBBY, lobby, put()),
                () -> store.write(CAVE, cave, broken),
                () -> store.write(LOBBY, lobby, put(row("", 1, "a")))));

        assertThat(outcomes).containsExactly(true, "the database has failed", true);
        assertThat(store.read(CAVE, null)).isEqualTo(new Reading(false, 0, List.of()));
        assertThat(texts(LOBBY)).containsExactly("a");
    }

    @Test
    void failingRoomCostsTheOthersAFewCommitsAndThenNone() throws Exception {
        List<RoomKey> rooms = claimRooms(64);
        RoomKey bad = rooms.get(40);
        // The commit that is under way when the others arrive has some of them.
        for (int mostCommits : List.of(6 + 1, 1 + 1)) {
            long before = commits();

            List<Boolean> made = startTogether(
                    rooms,
                    room -> put(new Row(new Row.Key("", mostCommits, "Part"), room.equals(bad) ? null : new byte[1])));

            assertThat(commits() - before).isLessThanOrEqualTo(mostCommits);
            assertThat(made.remove(40)).isFalse();
            assertThat(made).containsOnly(true);
        }
        assertThat(startTogether(rooms, room -> put())).containsOnly(true);
    }

    List<RoomKey> claimRooms(int count) throws Exception {
        List<RoomKey> rooms = IntStream.range(0, count)
                .mapToObj(number -> new RoomKey("game", "room" + number))
                .toList();
        return store.database.write(open -> {
            for (RoomKey room : rooms) {
                Tables.claim(open, room);
            }
            return rooms;
        });
    }

    /** Returns whether each room's write was made. */
    List<Boolean> startTogether(List<RoomKey> rooms, Function<RoomKey, Batch> batch) throws Exception {
        List<CompletableFuture<Boolean>> started = store.database.write(held -> rooms.stream()
                .map(room -> store.startWrite(room, 1, batch.apply(room)))
                .toList());
        return new ArrayList<>(started.stream()
                .map(write -> write.exceptionally(failure -> false).join())
                .toList());
    }

    /** Holds the writer until every call is waiting. Returns their results, or the messages of their failures. */
    List<Object> together(List<Callable<Boolean>> calls) throws Exception {
        List<Object> outcomes = new ArrayList<>();
        List<Future<Boolean>> started = store.database.write(held -> {
            List<Future<Boolean>> futures = new ArrayList<>();
            for (Callable<Boolean> call : calls) {
                CompletableFuture<Thread> caller = new CompletableFuture<>();
                futures.add(threads.submit(() -> {
                    caller.complete(Thread.currentThread());
                    return call.call();
                }));
                while (caller.join().getState() != Thread.State.TIMED_WAITING) {
                    LockSupport.parkNanos(100_000);
                }
            }
            return futures;
        });
        for (Future<Boolean> future : started) {
            try {
                outcomes.add(future.get());
            } catch (ExecutionException e) {
                outcomes.add(e.getCause().getMessage());
            }
        }
        return outcomes;
    }

    @Test
    void readsDoNotWaitForAWriterOrSeeItsWork() throws Exception {
        long mine = write(LOBBY, put(row("", 1, "old")));

        List<String> seen = store.database.write(open -> {
            Tables.write(open, LOBBY, mine, put(row("", 1, "new")));
            return texts(LOBBY);
        });

        assertThat(seen).containsExactly("old");
        assertThat(texts(LOBBY)).containsExactly("new");
    }

    @Test
    void snapshotHoldsStillWhileWritesGoOn() {
        long mine = write(LOBBY, put(row("", 1, "old")));

        Reading seen = store.snapshot(open -> {
            Tables.rooms(open);
            store.write(LOBBY, mine, put(row("", 1, "new")));
            return Tables.read(open, LOBBY, null);
        });

        assertThat(texts(seen)).containsExactly("old");
        assertThat(seen.revision()).isEqualTo(1);
    }

    @Test
    void backupIsOneFileThatNamesDamagedRoomsAndSparesAnOlderBackup() throws Exception {
        SaveImage image = SaveImage.empty();
        image.catalogs().put(Row.WORLD, new Catalog(0, Map.of("Part", new TextType(9))));
        image.values().put(new Row.Key("", 1, "Part"), "text");
        store.replace(List.of(LOBBY), room -> image.toRows(), false);
        Path backups = Files.createDirectory(folder.resolve("backups"));
        Path file = backups.resolve("what? 100%.db");

        assertThat(Backup.write(location, file, false)).isEqualTo(new Backup.Report(1, Map.of()));
        try (SqlStore copy = Location.ofFile(file).open(Access.READ)) {
            assertThat(SaveImage.read(copy.read(LOBBY, null).rows())).isEqualTo(image);
        }
        byte[] good = Files.readAllBytes(file);
        assertThatThrownBy(() -> Backup.write(location, file, false)).hasMessageContaining("in the way");
        write(CAVE, put(row("", 1, "no checksum")));
        assertThatThrownBy(() -> Backup.write(location, file, true)).hasMessageContaining("was not replaced");

        assertThat(file).hasBinaryContent(good);
        assertThat(backups.toFile().list()).hasSize(1);
        assertThat(Backup.write(location, backups.resolve("b.db"), false).damaged())
                .containsOnlyKeys(CAVE);
    }

    @Test
    void storeOfTheFirstLayoutIsReadAsItIsAndUpgradedToBeWritten() throws Exception {
        write(LOBBY, put(row("", 1, "a")));
        store.database.write(open -> {
            Sql.execute(open, "DROP TABLE sameworld_bans");
            Sql.execute(open, "DROP TABLE sameworld_cluster");
            Sql.execute(open, "UPDATE sameworld_layout SET version = 1");
            return true;
        });
        try (SqlStore reader = location.open(Access.READ)) {
            assertThat(reader.bans()).isEmpty();
        }
        assertThat(store.snapshot(Layout::version)).isEqualTo(1);

        try (SqlStore writer = location.open(Access.WRITE)) {
            writer.ban(List.of(new Ban("jwt:eve", "", 1, 0)), 1);
        }

        assertThat(store.bans()).extracting(Ban::subject).containsExactly("jwt:eve");
        assertThat(texts(LOBBY)).containsExactly("a");
        assertThat(store.snapshot(Layout::version)).isEqualTo(Layout.VERSION);
    }

    @Test
    void bansAreReplacedLiftedAndForgottenOnceTheyEnd() {
        Ban eve = new Ban("jwt:eve'); --\0", "caf\u00e9", 3, 0);
        store.ban(
                List.of(new Ban(eve.subject(), "first", 1, 0), new Ban("brief", "", 1, 2), new Ban("lifted", "", 1, 9)),
                1);

        store.ban(List.of(eve), 3);

        assertThat(store.unban("lifted")).isTrue();
        assertThat(store.unban("lifted")).isFalse();
        assertThat(store.bans()).containsExactly(eve);
    }

    @Test
    void newerLayoutIsRefused() throws Exception {
        store.database.write(open -> {
            Sql.execute(open, "UPDATE sameworld_layout SET version = 99");
            return true;
        });

        assertThatThrownBy(() -> location.open(Access.WRITE))
                .hasMessageContaining("layout 99")
                .hasMessageEndingWith("use a newer Sameworld");
    }
}
