package dev.sameworld.testkit;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.sameworld.Audience;
import dev.sameworld.ComponentOptions;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Owner;
import dev.sameworld.Player;
import dev.sameworld.World;
import dev.sameworld.client.Client;
import dev.sameworld.internal.save.Catalog;
import dev.sameworld.internal.save.Row;
import dev.sameworld.internal.save.SaveImage;
import dev.sameworld.internal.save.Store;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.testkit.Realm.Crop;
import dev.sameworld.testkit.Realm.Earn;
import dev.sameworld.testkit.Realm.Position;
import dev.sameworld.testkit.Realm.Purse;
import dev.sameworld.testkit.Realm.Sword;
import dev.sameworld.testkit.Realm.Weather;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A save of each format version, which must open for good. Never change one that has been released. When the format rises,
 * run this with -Dsave.record=true to add the new one.
 */
class SaveFormatTest {
    private static final Store.RoomKey ROOM = new Store.RoomKey("realm", "old");
    private static final Game GAME = Realm.game()
            .component(GoldenGame.Sample.class)
            .map("beach", tx -> tx.spawn(new Sword("shell", Entity.NONE, Player.NONE)))
            .map("peak", tx -> {})
            .build();

    private static Path fileOf(int format) {
        return Path.of("src/test/resources/save-format-" + format + ".txt");
    }

    @BeforeAll
    static void recordIfAsked() throws IOException {
        if (!Boolean.getBoolean("save.record")) {
            return;
        }
        TestRoom room = TestRoom.of(GAME).room(ROOM.room());
        List<TestClient> players =
                Stream.of("present", "parked", "travelling").map(room::join).toList();
        players.forEach(player -> player.await(player.send(new Earn(players.indexOf(player) + 1))));
        room.advanceUntil(room.handle().changeMap("peak")::isDone);
        players.get(1).close();
        room.settle();
        room.run(tx -> {
            Entity chest = tx.spawn(new Position(1.2345, 7.1f), GoldenGame.FIRST, new Purse(50));
            tx.setAudience(chest, Purse.class, Audience.ofPlayers(players.get(1).player()));
            tx.schedule(chest, new Crop(), Duration.ofDays(1));
            tx.setSingleton(new Weather(9));
            tx.setMetadata("mode", "calm");
            tx.travel(players.get(2).player(), "cave", players.get(2).avatar());
        });
        room.advanceUntil(() -> Realm.rows(room, ROOM.room()).keySet().stream()
                .anyMatch(key -> key.group().startsWith("leaving")));
        Files.createDirectories(fileOf(Catalog.FORMAT).getParent());
        Files.write(
                fileOf(Catalog.FORMAT),
                Realm.rows(room, ROOM.room()).values().stream()
                        .map(row -> row.key().group() + "|" + row.key().id() + "|"
                                + row.key().part() + "|" + HexFormat.of().formatHex(row.bytes()))
                        .sorted()
                        .toList(),
                StandardOpenOption.CREATE_NEW);
    }

    static IntStream formats() {
        return IntStream.rangeClosed(1, Catalog.FORMAT);
    }

    private static TestRoom restore(int format, Game game) throws IOException {
        List<Row> rows = Files.readAllLines(fileOf(format)).stream()
                .map(line -> line.split("\\|", -1))
                .map(cells -> new Row(
                        new Row.Key(cells[0], Long.parseLong(cells[1]), cells[2]),
                        HexFormat.of().parseHex(cells[3])))
                .toList();
        TestRoom room = TestRoom.of(game).room(ROOM.room());
        Store store = room.stage.store;
        store.write(ROOM, store.claim(ROOM).incarnation(), new Store.Batch(true, List.of(), List.of(), rows));
        return room;
    }

    @Test
    void saveFromBeforeOwnersTakesThemOnAndKeepsThem() throws IOException {
        TestRoom room = restore(
                1,
                GAME.toBuilder()
                        .hosted()
                        .component(Position.class, ComponentOptions::writtenByOwner)
                        .build());
        TestClient parked = room.join("parked");
        room.run(tx -> tx.setOwner(parked.avatar(), Owner.of(parked.player())));
        room.stop();
        room.start();
        room.settle();
        parked.write(tx -> tx.set(parked.avatar(), new Position(4, 2)));
        room.settle();

        assertThat(room.world().get(parked.avatar(), Position.class)).isEqualTo(new Position(4, 2));
        assertThat(room.world().owner(Entity.WORLD)).isEqualTo(Owner.HOST);
    }

    @ParameterizedTest
    @MethodSource("formats")
    void saveOpensWhole(int format) throws IOException {
        TestRoom room = restore(format, GAME);

        List<TestClient> players =
                Stream.of("present", "parked", "travelling").map(room::join).toList();
        room.settle();

        World world = room.world();
        Entity chest = world.entities(GoldenGame.Sample.class).get(0);
        assertThat(players).map(Realm::coins).containsExactly(1, 2, 3);
        assertThat(players).map(Client::room).containsExactly("old", "old", "cave");
        assertThat(players)
                .map(player -> player.replica().has(chest, Purse.class))
                .startsWith(false, true);
        assertThat(world.get(chest, GoldenGame.Sample.class)).isEqualTo(GoldenGame.FIRST);
        assertThat(world.get(chest, Position.class)).isEqualTo(new Position(1.2345, 7.1f));
        assertThat(world.remaining(chest, Crop.class).orElseThrow()).isCloseTo(Duration.ofDays(1), ofSeconds(9));
        assertThat(world.singleton(Weather.class)).isEqualTo(new Weather(9));
        assertThat(room.handle().metadata()).containsExactly(entry("mode", "calm"));
        assertThat(world.map()).isEqualTo("peak");
        room.advanceUntil(room.handle().changeMap("beach")::isDone);
        assertThat(world.entities(Sword.class)).singleElement().matches(shell -> shell.id() < chest.id());
    }

    @Test
    void laterFormatIsRefusedWithItsCure() {
        Row.Key key = new Row.Key("", 0, "$catalog");
        CRC32 crc = new CRC32();
        crc.update(new BitWriter()
                .text("")
                .uint(0)
                .text(key.part())
                .uint(Catalog.FORMAT + 1)
                .toBytes());
        Row catalog = new Row(
                key,
                new BitWriter()
                        .uint(Catalog.FORMAT + 1)
                        .bits(crc.getValue(), 32)
                        .toBytes());

        assertThatThrownBy(() -> SaveImage.read(List.of(catalog))).hasMessageEndingWith("use a newer one");
    }
}
