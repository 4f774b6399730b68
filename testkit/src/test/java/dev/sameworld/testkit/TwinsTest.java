package dev.sameworld.testkit;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Angle;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Place;
import dev.sameworld.Player;
import dev.sameworld.Step;
import dev.sameworld.Tx;
import dev.sameworld.testkit.Field.Position;
import dev.sameworld.testkit.Meadow.Flag;
import dev.sameworld.testkit.Meadow.Plant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@SuppressWarnings("FutureReturnValueIgnored")
class TwinsTest {
    record Reloading() {}

    record Shots(long count) {}

    record Wound(
            @Step(0.1) float x, @Angle(degrees = true) float heading, List<Entity> near, Map<String, Integer> counts) {}

    record Shoot(Entity target, @Angle(degrees = true) float heading) {}

    record Retire(Entity flag) {}

    private static final Path TWINS = Path.of("src/test/resources/range-twins.js");
    private static final Game GAME = Meadow.game()
            .component(Position.class, c -> c.rewindable())
            .component(Wound.class)
            .singleton(new Shots(0))
            .timer(Reloading.class)
            .command(Shoot.class, TwinsTest::shoot)
            .command(Retire.class, TwinsTest::retire)
            .predicted(Shoot.class, Retire.class)
            .build();

    private final TestRoom room = TestRoom.of(GAME);
    private final TestClient ann = room.join("ann", Meadow.FAR);

    @TempDir
    Path folder;

    private static void shoot(Tx tx, Player player, Shoot shoot) {
        Entity avatar = tx.avatar(player);
        tx.requireCooldown(avatar, new Reloading(), ofMillis(220));
        Place seen = tx.seenBy(player).place(shoot.target());
        tx.requireInReach(avatar, seen, 50);
        tx.set(
                shoot.target(),
                new Wound(
                        (float) seen.x() / 3,
                        shoot.heading() - 400,
                        tx.near(tx.place(avatar), 10, Flag.class),
                        new TreeMap<>(
                                Map.of("z", (int) tx.tick(), "a", tx.entities().size()))));
        tx.setSingleton(new Shots(tx.singleton(Shots.class).count() + 1));
    }

    private static void retire(Tx tx, Player player, Retire retire) {
        Entity avatar = tx.avatar(player);
        tx.each(Flag.class, (entity, flag) -> tx.despawn(new Entity(entity.id() + 1)));
        tx.cancel(avatar, Reloading.class);
        tx.remove(avatar, Meadow.Purse.class);
        tx.setZone(retire.flag(), "attic");
        tx.setHolder(retire.flag(), player);
        tx.setHolder(avatar, Player.NONE);
        tx.spawnAvatar(player, new Position(1, 2));
    }

    /** Has each handler succeed, and each check refuse. */
    private void play(Path module) {
        TestClient bob = room.join("bob");
        try (Twins twins = Twins.check(ann, module)) {
            Meadow.play(room, ann, new Meadow.Walk(1, true), 6);
            for (int round = 0; round < 10; round++) {
                bob.input(Meadow.RIGHT);
                Meadow.play(room, ann, Meadow.RIGHT, 7);
                ann.send(new Plant("flag " + round));
                ann.send(new Shoot(bob.avatar(), 33.3f));
            }
            Entity flag = ann.world().entities(Flag.class).get(0);
            ann.send(new Meadow.Relabel(flag, "mine"));
            ann.send(new Meadow.Relabel(bob.avatar(), "not a flag"));
            ann.send(new Meadow.Blink(100));
            Meadow.play(room, ann, Meadow.STILL, 30);
            ann.send(new Shoot(bob.avatar(), 0));
            ann.send(new Retire(flag));
            room.settle();
        }
    }

    private Path spoiled(String right, String wrong) throws IOException {
        String source = Files.readString(TWINS);
        assertThat(source).containsOnlyOnce(right);
        return Files.writeString(folder.resolve("twins of ünï.js"), source.replace(right, wrong));
    }

    @Test
    void faithfulTwinsPass() {
        play(TWINS);

        assertThat(room.world().singleton(Shots.class).count()).isBetween(2L, 9L);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            4.321 | 4.32 | Walk \\{"dx":1,"toss":true} at tick \\d+: Position.x of entity \\d+ is 0.2160\\d* in Java, and 0.216\\d* in the twin
            if (toss) | if (false) | entity \\d+ exists afterwards in Java only
            tx.set(flag, | tx.set(tx.avatar(player), | Flag of entity \\d+ is absent in Java, and \\{"text":"mine"} in the twin
            coins === 0 | coins === 1 | Plant .* Java's handler succeeded, but the twin refused \\(no coins\\)
            seen, 50 | seen, 500 | Java's handler refused \\(the target is out of reach\\), but the twin succeeded
            tx.seenBy(player).place | tx.place | Wound.x of entity
            220 | 200 | Reloading\\$due of entity \\d+
            z: tx.tick | z: 0 | Wound.counts of entity
            coins === 0 | cash.length | Java's handler succeeded, but the twin threw TypeError
            { Flag: { text }, | { Flag: { text }, Flagg: {}, | no component named "Flagg"
            Blink: | Blinq: | Blink .* the module has no twin of this name
            const twins | const rules | must export its twins by name
            export const | export cnst | SyntaxError
            """)
    void wrongTwinFailsSayingHow(String right, String wrong, String complaint) throws IOException {
        Path module = spoiled(right, wrong);

        assertThatThrownBy(() -> play(module))
                .isInstanceOf(AssertionError.class)
                .hasMessageFindingMatch(complaint);
    }

    @Test
    void checkOfNothingFails() {
        Twins twins = Twins.check(ann, TWINS);
        ann.await(ann.send(new Field.Rename("unpredicted")));

        assertThatThrownBy(twins::close).isInstanceOf(AssertionError.class).hasMessageContaining("predicted nothing");
    }

    @Test
    void missingModuleIsNamed() {
        assertThatThrownBy(() -> Twins.check(ann, folder.resolve("absent.js")))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("absent.js");
    }

    @Test
    void missingNodeIsNamed() {
        String given =
                System.setProperty("sameworld.node", folder.resolve("node").toString());
        try {
            assertThatThrownBy(() -> play(TWINS))
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContaining("needs Node");
        } finally {
            System.getProperties().compute("sameworld.node", (name, unused) -> given);
        }
    }
}
