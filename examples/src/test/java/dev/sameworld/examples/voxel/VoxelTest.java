package dev.sameworld.examples.voxel;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Chunk;
import dev.sameworld.Owner;
import dev.sameworld.Refusal;
import dev.sameworld.examples.voxel.Voxel.Build;
import dev.sameworld.examples.voxel.Voxel.Defeated;
import dev.sameworld.examples.voxel.Voxel.Dig;
import dev.sameworld.examples.voxel.Voxel.Fireball;
import dev.sameworld.examples.voxel.Voxel.Health;
import dev.sameworld.examples.voxel.Voxel.Position;
import dev.sameworld.examples.voxel.Voxel.Rename;
import dev.sameworld.examples.voxel.Voxel.Said;
import dev.sameworld.examples.voxel.Voxel.Say;
import dev.sameworld.examples.voxel.Voxel.Strike;
import dev.sameworld.testkit.Link;
import dev.sameworld.testkit.TestClient;
import dev.sameworld.testkit.TestRoom;
import dev.sameworld.testkit.Twins;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@SuppressWarnings("FutureReturnValueIgnored")
class VoxelTest {
    private static final Path TWINS = Path.of("src/main/resources/dev/sameworld/examples/voxel/page/twins.js");

    /** Stone below y = 0, and a short sight, so that tests know the land and need little of it. */
    private final TestRoom room = TestRoom.of(VoxelRules.GAME.toBuilder()
            .grid(
                    Voxel.LAND,
                    g -> g.chunkSize(16, 16, 16)
                            .visibleWithin(24)
                            .generator(2, (seed, chunk) -> chunk.fill(chunk.minY() < 0 ? Block.STONE.cell() : 0)))
            .build());

    private final TestClient ann = room.join("ann", Link.delay(ofMillis(100)));
    private final TestClient bob = room.join("bob");

    @BeforeEach
    void standApart() {
        walk(ann, 0.5, 0.5);
        walk(bob, 3.5, 0.5);
        room.advance(ofSeconds(2));
    }

    @Test
    void editShowsAtOnceReachesOthersAndSurvivesACrash() {
        ann.send(new Dig(-1, -1, 0));
        ann.send(new Build(-1, 0, 2, Block.BRICK));
        room.advance(ofMillis(40));
        assertThat(Block.at(ann.world(), -1, -1, 0)).isEqualTo(Block.AIR);
        assertThat(Block.at(room.world(), -1, -1, 0)).isEqualTo(Block.STONE);
        room.settle();

        room.crash();
        room.start();
        room.advance(ofSeconds(10));

        assertThat(bob.connected()).isTrue();
        assertThat(bob.owns(bob.avatar())).isTrue();
        assertThat(Block.at(bob.world(), -1, -1, 0)).isEqualTo(Block.AIR);
        assertThat(Block.at(bob.world(), -1, 0, 2)).isEqualTo(Block.BRICK);
    }

    @Test
    void twinsDoAndRefuseWhatTheRulesDo() {
        try (Twins twins = Twins.check(ann, TWINS)) {
            for (Block block : EnumSet.range(Block.GRASS, Block.SNOW)) {
                ann.send(new Build(-2, 0, 0, block));
                ann.send(new Dig(-2, 0, 0));
            }
            assertRefused(new Dig(-2, 0, 0), "nothing to dig");
            assertRefused(new Dig(12, -1, 0), "out of reach");
            assertRefused(new Build(0, -1, 0, Block.SAND), "a block there already");
            assertRefused(new Build(-2, 0, 0, Block.WATER), "cannot build with that");
            assertRefused(new Build(3, 1, 0, Block.SAND), "in the way");
            ann.await(ann.send(new Build(3, 2, 0, Block.SAND)));
            room.run(tx -> tx.set(ann.avatar(), new Health(0)));
            room.settle();
            assertRefused(new Dig(0, -1, 0), "you are down");
        }
    }

    @Test
    void fireballIsFlownByTheServerAndBlowsACraterThatEveryoneSees() {
        walk(bob, 13.5, 0.5);
        throwFireball(new Position(0.5, 1.5, 0.5), new Fireball(0.99f, -0.14f, 0), Owner.SERVER);
        room.advanceUntil(() -> !bob.world().entities(Fireball.class).isEmpty());
        assertThat(bob.world().owner(bob.world().entities(Fireball.class).get(0)))
                .isEqualTo(Owner.SERVER);
        room.advance(ofSeconds(1));

        for (TestClient client : List.of(ann, bob)) {
            assertThat(client.world().entities(Fireball.class)).isEmpty();
            assertThat(Block.at(client.world(), 11, -3, 0)).isEqualTo(Block.AIR);
            assertThat(Block.at(client.world(), 11, -5, 0)).isEqualTo(Block.STONE);
        }
        assertThat(health(ann)).isEqualTo(Life.FULL);
        assertThat(health(bob)).isBetween(40, 80);
    }

    @Test
    void onlyAFairThrowIsAcceptedAndAMissBurnsOut() {
        Fireball up = new Fireball(0, 1, 0);
        throwFireball(new Position(20, 1, 0), up, Owner.SERVER);
        throwFireball(new Position(0, 1, 0), up, Owner.of(ann.player()));
        room.advance(ofMillis(300));
        assertThat(room.world().entities(Fireball.class)).isEmpty();

        throwFireball(new Position(0, 1, 0), up, Owner.SERVER);
        throwFireball(new Position(0, 1, 0), up, Owner.SERVER);
        room.advance(ofMillis(300));
        assertThat(room.world().entities(Fireball.class)).hasSize(1);

        room.advance(ofSeconds(4));
        assertThat(room.world().entities(Fireball.class)).isEmpty();
    }

    @Test
    void struckPlayerFallsAndStartsAgain() {
        List<Defeated> defeats = new ArrayList<>();
        ann.onEvent(Defeated.class, defeats::add);
        walk(bob, 20.5, 0.5);
        room.advance(ofSeconds(1));
        assertRefused(new Strike(bob.avatar()), "out of reach");
        assertRefused(new Strike(ann.avatar()), "yourself");

        walk(ann, 18.5, 0.5);
        for (int blows = 0; blows < 6 && health(bob) > 0; blows++) {
            ann.send(new Strike(bob.avatar()));
            assertRefused(new Strike(bob.avatar()), "too soon");
            room.advance(ofMillis(300));
        }
        assertThat(health(bob)).isZero();
        room.advance(ofSeconds(4));

        assertThat(defeats).hasSize(1);
        assertThat(health(bob)).isEqualTo(Life.FULL);
        assertThat(bob.world().get(bob.avatar(), Position.class).x()).isBetween(-4.0, 4.0);
    }

    @Test
    void playerCannotBeNowhere() {
        ann.write(tx -> tx.remove(ann.avatar(), Position.class));
        room.settle();

        assertThat(ann.world().get(ann.avatar(), Position.class)).isEqualTo(new Position(0.5, 0, 0.5));
    }

    @Test
    void chatCarriesTheSpeakersName() {
        List<String> heard = new ArrayList<>();
        bob.onEvent(Said.class, said -> heard.add(said.speaker().name() + ": " + said.text()));

        ann.send(new Rename("Ann"));
        ann.send(new Say(" <b>hello</b> "));
        assertRefused(new Say("again"), "too soon");
        assertRefused(new Say(" "), "nothing to say");

        assertThat(heard).containsExactly("Ann: <b>hello</b>");
    }

    @Test
    void newcomerStandsOnGrassInVariedLand() {
        TestRoom wild = TestRoom.of(VoxelRules.GAME);
        TestClient cat = wild.join("cat");
        wild.advance(ofSeconds(5));

        Position at = cat.world().get(cat.avatar(), Position.class);
        assertThat(Block.at(cat.world(), (int) Math.floor(at.x()), (int) at.y() - 1, (int) Math.floor(at.z())))
                .isEqualTo(Block.GRASS);
        Set<Block> found = EnumSet.noneOf(Block.class);
        for (Chunk chunk : cat.world().chunks(Voxel.LAND)) {
            for (int i = 0; i < 32 * 32; i++) {
                found.add(Block.at(cat.world(), chunk.minX() + i / 32, chunk.minY() + i % 32, chunk.minZ()));
            }
        }
        assertThat(found).containsAll(EnumSet.range(Block.AIR, Block.LEAVES));
    }

    private void walk(TestClient client, double x, double z) {
        client.write(tx -> tx.set(client.avatar(), new Position(x, 0, z)));
        room.settle();
    }

    private void throwFireball(Position from, Fireball heading, Owner to) {
        ann.write(tx -> tx.setOwner(tx.spawn(from, heading), to));
    }

    private int health(TestClient client) {
        return room.world().get(client.avatar(), Health.class).points();
    }

    private void assertRefused(Object command, String reason) {
        assertThatThrownBy(() -> ann.await(ann.send(command)))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining(reason);
    }
}
