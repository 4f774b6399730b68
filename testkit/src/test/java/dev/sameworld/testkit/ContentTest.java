package dev.sameworld.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Bytes;
import dev.sameworld.ComponentOptions;
import dev.sameworld.Content;
import dev.sameworld.ContentPin;
import dev.sameworld.ContentSource;
import dev.sameworld.Disconnected;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.GameBuilder;
import dev.sameworld.Refusal;
import dev.sameworld.Tx;
import dev.sameworld.World;
import dev.sameworld.client.Client;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ContentTest {
    record Sign(String text) {}

    record Hut(String tile) {}

    record Build(String tile) {}

    private static final Content OLD = pack("land", "1", "sign.txt", "tiles/0_0.bin", "tiles/0_1/heights.bin");
    private static final Content NEW = pack("land", "2", "sign.txt", "tiles/0_0.bin", "tiles/5_5.bin");
    private static final Content CAVE = pack("cave", "1", "sign.txt");

    private static final Game SHARED = Game.named("frontier")
            .content()
            .component(Sign.class)
            .component(Hut.class)
            .command(Build.class, (tx, player, build) -> {
                tx.requireActiveTile(build.tile());
                tx.spawn(new Hut(build.tile()));
            })
            .predicted(Build.class)
            .build();

    private final List<Content> repository = new ArrayList<>(List.of(OLD, NEW, CAVE));
    private final List<String> heard = new ArrayList<>();

    /** Each file says which package it is of. */
    private static Content pack(String name, String version, String... paths) {
        Map<String, Bytes> files = new HashMap<>();
        for (String path : paths) {
            files.put(path, Bytes.copyOf((name + " " + version).getBytes(UTF_8)));
        }
        return Content.of(name, version, files);
    }

    private GameBuilder game(String defaultVersion) {
        return SHARED.toBuilder()
                .saved()
                .content("land", defaultVersion)
                .mapContent("cave", "cave", "1")
                .contentFrom((name, version) ->
                        ContentSource.of(repository.toArray(Content[]::new)).load(name, version))
                .map("land", ContentTest::putUpSign)
                .map("cave", ContentTest::putUpSign)
                .onFirstJoin((tx, player) -> tx.spawnAvatar(player, new Hut("home")))
                .onArrive((tx, player, carried) -> {})
                .onTravelRefused((tx, player, reason) -> heard.add(reason));
    }

    private static void putUpSign(Tx tx) {
        tx.spawn(new Sign(tx.content().text("sign.txt")));
    }

    private static ContentPin pin(World world) {
        return world.singleton(ContentPin.class);
    }

    private static List<String> signs(World world) {
        return world.entities(Sign.class).stream()
                .map(sign -> world.get(sign, Sign.class).text())
                .toList();
    }

    private static void changeMap(TestRoom room, String map) {
        CompletableFuture<Void> change = room.handle().changeMap(map);
        room.advanceUntil(change::isDone);
        change.join();
        room.settle();
    }

    private void moveOn(TestRoom room, String version) {
        room.run(tx -> tx.pinContent(
                "land",
                version,
                (later, loaded) -> heard.add(loaded.failure()
                        .map(Throwable::getMessage)
                        .orElseGet(() -> later.content().text("sign.txt")))));
        room.settle();
    }

    @Test
    void joinerIsToldThePackageThatTheMapWasBuiltFrom() {
        TestClient ann = TestRoom.of(game("1").build()).join("ann", Link.PERFECT, SHARED);
        assertThat(pin(ann.world())).isEqualTo(OLD.pin());
        assertThat(signs(ann.world())).containsExactly("land 1");
    }

    @Test
    void restartWithANewerDefaultKeepsThePinButNewRoomsGetTheDefault() {
        TestRoom room = TestRoom.of(game("1").build());
        room.crash();
        room.start(game("2").build());
        assertThat(pin(room.join("ann").world())).isEqualTo(OLD.pin());
        assertThat(pin(room.room("fresh").join("bob").world())).isEqualTo(NEW.pin());
    }

    @Test
    void roomSavedBeforeTheGameHadContentPinsTheDefault() {
        TestRoom room =
                TestRoom.of(Game.named("frontier").saved().map("land", tx -> {}).build());
        room.stop();
        room.start(game("2").build());
        assertThat(pin(room.world())).isEqualTo(NEW.pin());
    }

    @Test
    void ruleMovesThePinOnForGood() {
        TestRoom room = TestRoom.of(game("1").build());
        TestClient ann = room.join("ann");
        moveOn(room, "3");
        assertThat(pin(ann.world())).isEqualTo(OLD.pin());
        moveOn(room, "2");
        assertThat(heard).containsExactly("the server lacks the content package land 3", "land 2");
        assertThat(pin(ann.world())).isEqualTo(NEW.pin());

        room.stop();
        repository.remove(OLD);
        room.start();
        assertThat(pin(room.world())).isEqualTo(NEW.pin());
    }

    @Test
    void ruleThatRefusesTheNewPackageKeepsTheOld() {
        TestRoom room = TestRoom.of(game("1").build());
        room.run(tx -> tx.pinContent("land", "2", (later, loaded) -> later.requireActiveTile("0_1")));
        room.settle();
        assertThat(pin(room.world())).isEqualTo(OLD.pin());
        assertThat(room.<String>compute(tx -> tx.content().text("sign.txt"))).isEqualTo("land 1");
    }

    @Test
    void roomDoesNotOpenWithoutItsVeryPackageAndLosesNothing() {
        TestRoom room = TestRoom.of(game("1").build());
        Entity hut = room.spawn(new Hut("0_0"));
        room.stop();
        for (Content impostor : List.of(NEW, pack("land", "1", "sign.txt"))) {
            repository.set(0, impostor);
            assertThatThrownBy(() -> room.start(game("2").build()))
                    .isInstanceOf(Disconnected.class)
                    .hasMessage("the server lacks the content package land 1");
            room.stop();
        }
        repository.set(0, OLD);
        room.start();
        assertThat(room.world().exists(hut)).isTrue();
    }

    @Test
    void mapChangesOnlyWithItsPackage() {
        TestRoom room = TestRoom.of(game("1").build());
        TestClient ann = room.join("ann");
        repository.remove(CAVE);
        assertThatThrownBy(() -> changeMap(room, "cave"))
                .hasRootCauseMessage("the server lacks the content package cave 1");
        assertThat(signs(ann.world())).containsExactly("land 1");

        repository.add(CAVE);
        changeMap(room, "cave");
        assertThat(signs(ann.world())).containsExactly("cave 1");
        assertThat(pin(ann.world())).isEqualTo(CAVE.pin());

        room.crash();
        room.start(game("2").build());
        assertThat(pin(room.world())).isEqualTo(CAVE.pin());
        changeMap(room, "land");
        assertThat(pin(room.world())).isEqualTo(OLD.pin());
    }

    @Test
    void travellerIsTurnedBackFromARoomWithoutItsPackage() {
        TestRoom room = TestRoom.of(game("1").build());
        TestClient ann = room.join("ann");
        Entity avatar = ann.avatar();
        repository.clear();
        room.run(tx -> tx.travel(ann.player(), "beyond", avatar));
        room.settle();
        assertThat(heard).containsExactly("the server lacks the content package land 1");
        assertThat(ann.world().exists(avatar)).isTrue();

        repository.add(OLD);
        room.run(tx -> tx.travel(ann.player(), "beyond", avatar));
        room.settle();
        assertThat(ann.room()).isEqualTo("beyond");
    }

    @Test
    void actionsAreRefusedOffTheActiveTiles() {
        TestRoom room = TestRoom.of(game("1").build());
        TestClient ann = room.join("ann", Link.delay(ofMillis(100)), SHARED);
        ann.await(ann.send(new Build("0_0")));
        ann.await(ann.send(new Build("0_1")));
        for (String tile : List.of("5_5", "0", "", "../sign", "0_1/heights")) {
            assertThatThrownBy(() -> ann.await(ann.send(new Build(tile))))
                    .isInstanceOf(Refusal.class)
                    .hasMessage("that place is not on an active tile");
        }
        moveOn(room, "2");
        ann.await(ann.send(new Build("5_5")));
        assertThat(ann.world().entities(Hut.class)).hasSize(4);
    }

    @Test
    void neitherARuleNorAHostCanWriteThePin() {
        Game careless = game("1")
                .hostedBy(anyone -> true)
                .ownerSystem("idle", 1000, Sign.class, (tx, sign) -> {})
                .singleton(ContentPin.NONE, ComponentOptions::writtenByOwner)
                .build();
        TestRoom room = TestRoom.builder(careless).toleratingErrors().open();
        TestClient host = room.join("ann");
        room.settle();
        assertThatThrownBy(() -> room.run(tx -> tx.setSingleton(NEW.pin()))).hasMessageContaining("use tx.pinContent");

        host.write(tx -> tx.setSingleton(NEW.pin()));
        room.settle();
        assertThat(pin(room.world())).isEqualTo(OLD.pin());
        assertThat(pin(host.world())).isEqualTo(OLD.pin());
    }

    @Test
    void roomsShareOneCopyOfJustWhatRulesRead() {
        TestRoom room = TestRoom.of(
                game("1").contentForRules(path -> path.endsWith(".txt")).build());
        room.room("other").join("bob");
        Content content = room.compute(Tx::content);
        assertThat(room.room("other").compute(Tx::content)).isSameAs(content);
        assertThat(content.files()).isEqualTo(OLD.files());
        assertThatThrownBy(() -> content.read("tiles/0_0.bin")).hasMessageContaining("contentForRules");
    }

    @Test
    void localRoomHasItsPackage() {
        try (Client alone = Client.local(game("2").saved(room -> false).build())) {
            assertThat(signs(alone.world())).containsExactly("land 2");
        }
    }

    @Test
    void misuseIsNamed() {
        assertThatThrownBy(() -> game("1").mapContent("moon", "moon", "1").build())
                .hasMessageContaining("no map named moon");
        assertThatThrownBy(() -> game("../1")).hasMessageContaining("cannot be a package's version");
        assertThatThrownBy(() -> TestRoom.of(SHARED).run(Tx::content)).hasMessageContaining("has no content package");
    }
}
