package dev.sameworld.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.GameBuilder;
import dev.sameworld.RoomHandle;
import dev.sameworld.Tx;
import dev.sameworld.server.Server;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Copies of a large simulation that were made while it ran, and so have a checkpoint and a journal. */
@Timeout(120)
class JournalSavesTest {
    record Bead(int at) {}

    record Spark(int heat) {}

    record Label(String text) {}

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Game GAME = unlabelled().component(Label.class).build();

    @TempDir
    static Path copies;

    private static Map<String, Object> world;
    private static Entity added;

    @TempDir
    Path data;

    private static GameBuilder unlabelled() {
        return Game.named("abacus")
                .saved()
                .component(Bead.class)
                .component(Spark.class)
                .simulated(
                        "slide",
                        sim -> {
                            sim.each(Bead.class, (entity, bead) -> sim.set(entity, new Bead(bead.at() + 1)));
                            sim.spawn(new Spark(sim.random().nextInt(1000)));
                        },
                        s -> s.writes(Bead.class, Spark.class));
    }

    private static Map<String, Object> state(Tx tx) {
        Map<String, Object> state = new TreeMap<>(Map.of("step", tx.step()));
        for (Class<?> type : List.of(Bead.class, Spark.class, Label.class)) {
            tx.each(type, (entity, value) -> state.put(type.getSimpleName() + entity.id(), value));
        }
        return state;
    }

    private static void save(RoomHandle room, Consumer<Tx> rule) {
        room.submit(tx -> {
                    rule.accept(tx);
                    return true;
                })
                .join();
    }

    @BeforeAll
    static void copyARunningRoom(@TempDir Path live) throws IOException {
        try (Server server = Server.of(GAME).port(0).data(live).start()) {
            RoomHandle room = server.open(GAME, "hall");
            save(room, tx -> Stream.generate(() -> new Bead(0)).limit(2100).forEach(tx::spawn));
            // The first saves may fall before or after a checkpoint, so it goes on until the journal has all of a
            // round.
            do {
                save(room, tx -> tx.setSpeed(1));
                save(room, tx -> tx.despawn(tx.entities(Bead.class).get(0)));
                save(room, tx -> added = tx.spawn(new Bead(-7), new Label("new")));
                save(room, tx -> tx.set(tx.entities(Spark.class).get(0), new Label("hot")));
                save(room, tx -> tx.setSpeed(0));
                succeeds(live, "export", "abacus/hall", "--out", copies.resolve("export"), "--force");
            } while (!export().path("groups").has("steps:1"));
            world = room.submit(JournalSavesTest::state).join();
            succeeds(live, "backup", copies.resolve("backup"));
        }
    }

    private static ObjectNode export() throws IOException {
        return (ObjectNode) JSON.readTree(copies.resolve("export").toFile());
    }

    private static Run saves(Path folder, Object... arguments) {
        List<String> line = new ArrayList<>(List.of("saves"));
        Stream.of(arguments).map(String::valueOf).forEach(line::add);
        line.addAll(List.of("--data", folder.toString()));
        return Run.of(line.toArray(String[]::new));
    }

    private static void succeeds(Path folder, Object... arguments) {
        Run run = saves(folder, arguments);
        assertThat(run.err()).isEmpty();
        assertThat(run.status()).isZero();
    }

    private Map<String, Object> openWith(Game game, String room) {
        try (Server server = Server.of(game).port(0).data(data).start()) {
            return server.open(game, room).submit(JournalSavesTest::state).join();
        }
    }

    private List<String> dryRun(Game game) {
        return Server.of(game).data(data).dryRun();
    }

    @ParameterizedTest
    @CsvSource({"restore, backup, hall", "import, export, copy"})
    void copyOpensAsTheRoomStood(String command, String file, String room) {
        succeeds(data, command, copies.resolve(file), "abacus/" + room);

        assertThat(dryRun(GAME)).isEmpty();
        assertThat(openWith(GAME, room)).isEqualTo(world);
    }

    @Test
    void exportWhoseJournalCannotRunIsNotImported() throws IOException {
        ObjectNode cut = export();
        cut.withObject("/groups").remove("steps:0");
        ObjectNode backwards = export();
        ((ObjectNode) backwards.findValues("$journal").stream()
                        .filter(each -> each.has("step"))
                        .findFirst()
                        .orElseThrow())
                .put("step", 0);

        for (ObjectNode edited : List.of(cut, backwards)) {
            Path file = data.resolve("edited.json");
            JSON.writeValue(file.toFile(), edited);

            assertThat(saves(data, "import", file).err())
                    .singleElement()
                    .asString()
                    .contains("its journal");
        }
    }

    @Test
    void migrationOfEachHalfByItselfGoesThroughTheJournal() {
        Game next = GAME.toBuilder()
                .migration(1, entity -> {
                    entity.computeIfPresent("Label", (name, label) -> Map.of("text", label.get("text") + "!"));
                    entity.computeIfPresent(
                            "Bead", (name, bead) -> Map.of("at", ((Number) bead.get("at")).intValue() + 100));
                })
                .build();
        succeeds(data, "restore", copies.resolve("backup"));

        assertThat(dryRun(next)).containsExactly("abacus/hall: migration 1 runs");
        assertThat(openWith(next, "hall"))
                .containsEntry("Label" + added.id(), new Label("new!"))
                .containsEntry("Bead" + added.id(), new Bead(((Bead) world.get("Bead" + added.id())).at() + 100));
    }

    @Test
    void migrationAcrossTheHalvesWaitsForACleanStop() {
        Game next = GAME.toBuilder()
                .migration(1, entity -> {
                    if (entity.containsKey("Bead") && entity.containsKey("Label")) {
                        entity.get("Label")
                                .put("text", "at " + entity.get("Bead").get("at"));
                    }
                })
                .build();
        succeeds(data, "restore", copies.resolve("backup"));

        assertWaitsForACleanStop(next, "migration 1 runs", "together with its others");

        assertThat(openWith(next, "hall"))
                .containsEntry("Label" + added.id(), new Label("at " + ((Bead) world.get("Bead" + added.id())).at()));
    }

    @Test
    void droppedComponentWaitsForACleanStop() {
        succeeds(data, "restore", copies.resolve("backup"));

        assertWaitsForACleanStop(unlabelled().build(), "Label is no longer saved", "Label would move to the attic");
    }

    private void assertWaitsForACleanStop(Game next, String change, String obstacle) {
        assertThat(dryRun(next))
                .satisfiesExactly(
                        line -> assertThat(line).contains(change),
                        line -> assertThat(line).contains("would not open yet", obstacle));
        assertThatThrownBy(() -> openWith(next, "hall")).hasMessageContaining("save");

        assertThat(openWith(GAME, "hall")).isEqualTo(world);
        assertThat(dryRun(next)).singleElement().asString().contains(change);
    }
}
