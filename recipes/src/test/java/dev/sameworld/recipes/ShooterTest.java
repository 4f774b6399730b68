package dev.sameworld.recipes;

import static dev.sameworld.recipes.Shooter.DAMAGE;
import static dev.sameworld.recipes.Shooter.STEPS_PER_SHOT;
import static dev.sameworld.recipes.Shooter.TICK_RATE;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sameworld.Entity;
import dev.sameworld.World;
import dev.sameworld.recipes.Shooter.Health;
import dev.sameworld.recipes.Shooter.Move;
import dev.sameworld.recipes.Shooter.Position;
import dev.sameworld.recipes.Shooter.Shield;
import dev.sameworld.recipes.Shooter.Solid;
import dev.sameworld.recipes.Shooter.Tracer;
import dev.sameworld.recipes.Shooter.Trigger;
import dev.sameworld.testkit.Link;
import dev.sameworld.testkit.TestClient;
import dev.sameworld.testkit.TestRoom;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Ann stands at the origin. Bob starts 10 m east of her, and runs north across her sights. */
class ShooterTest {
    private static final Link FAR = Link.delay(ofMillis(160)).withJitter(ofMillis(40));
    private static final Move NORTH = new Move(0, 1);
    private static final Move STILL = new Move(0, 0);

    /** Each tracer as Ann first drew it, and as a spectator was told of it. */
    private final Map<Entity, Tracer> predicted = new LinkedHashMap<>();

    private final Map<Entity, Tracer> confirmed = new LinkedHashMap<>();
    private final List<Entity> added = new ArrayList<>();
    private TestRoom room;
    private TestClient ann;
    private TestClient bob;

    private void open(long seed, Link annsLink, double bobsY) {
        room = TestRoom.builder(Shooter.GAME.toBuilder().capacity(2, 1).build())
                .seed(seed)
                .open();
        ann = room.join("ann", annsLink);
        bob = room.join("bob", FAR);
        room.spectate("referee").onAdded(Tracer.class, confirmed::put);
        ann.onAdded(Tracer.class, predicted::putIfAbsent);
        ann.onAdded(Tracer.class, (entity, tracer) -> added.add(entity));
        room.run(tx -> {
            tx.teleport(ann.avatar(), new Position(0, 0));
            tx.teleport(bob.avatar(), new Position(10, bobsY));
        });
        room.settle();
        play(60, STILL, () -> aimAt(ann.world(), 0, false));
    }

    private void play(int frames, Move bobsMove, Supplier<Trigger> annsTrigger) {
        for (int frame = 0; frame < frames; frame++) {
            bob.input(bobsMove);
            ann.input(annsTrigger.get());
            room.advance(ofSeconds(1).dividedBy(60));
        }
    }

    /** Stops a step short of the next shot. */
    private static int framesFor(int shots) {
        return (shots * STEPS_PER_SHOT - 1) * 60 / TICK_RATE;
    }

    private void ceaseFire() {
        play(120, STILL, () -> new Trigger(0, false));
    }

    private Trigger aimAt(World world, double lead, boolean pulled) {
        Position at = world.get(bob.avatar(), Position.class);
        return new Trigger(Math.atan2(at.y() + lead, at.x()), pulled);
    }

    private int bobsHealth() {
        return room.world().get(bob.avatar(), Health.class).points();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void shotsAtWhatWasDrawnHitARunningTarget(long seed) {
        open(seed, FAR, -8);
        play(60, NORTH, () -> aimAt(ann.world(), 0, false));
        play(framesFor(8), NORTH, () -> aimAt(ann.world(), 0, true));
        ceaseFire();

        assertThat(confirmed.values()).hasSize(8).extracting(Tracer::hit).containsOnly(bob.avatar());
        assertThat(bobsHealth()).isEqualTo(100 - 8 * DAMAGE);
    }

    @Test
    void shotsAtWhereTheRoomHasHimMiss() {
        open(1, FAR, -8);
        play(60, NORTH, () -> aimAt(room.world(), 0, false));
        play(framesFor(8), NORTH, () -> aimAt(room.world(), 0, true));
        ceaseFire();

        assertThat(confirmed.values()).hasSize(8).extracting(Tracer::hit).containsOnly(Entity.NONE);
    }

    @ParameterizedTest
    @ValueSource(doubles = {-0.46, -0.37, 0.37, 0.46})
    void theClientAndTheRoomAgreeOnShotsThatGraze(double lead) {
        open(1, FAR, -6);
        play(60, NORTH, () -> aimAt(ann.world(), lead, false));
        play(framesFor(4), NORTH, () -> aimAt(ann.world(), lead, true));
        ceaseFire();

        Entity hit = Math.abs(lead) < 0.4 ? bob.avatar() : Entity.NONE;
        assertThat(confirmed.values()).extracting(Tracer::hit).as("confirmed").containsOnly(hit);
        assertThat(predicted.values()).extracting(Tracer::hit).as("predicted").containsOnly(hit);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void aHeldTriggerFiresAtTheGunsRateAndEachTracerKeepsItsId(long seed) {
        open(seed, FAR, 5);
        play(framesFor(100), STILL, () -> new Trigger(0, true));
        ceaseFire();

        assertThat(added).hasSize(100).containsExactlyElementsOf(confirmed.keySet());
        assertThat(ann.world().entities(Tracer.class)).isEmpty();
    }

    @Test
    void mashingTheTriggerFiresNoFaster() {
        open(1, FAR, 5);
        for (int press = 0; press < 150; press++) {
            play(1, STILL, () -> new Trigger(0, true));
            play(1, STILL, () -> new Trigger(0, false));
        }
        ceaseFire();

        assertThat(confirmed).hasSize(5 * TICK_RATE / STEPS_PER_SHOT);
    }

    @Test
    void aTracerShowsAtOnceAndTheDamageWhenTheRoomSaysSo() {
        open(1, FAR, 0);
        play(3, STILL, () -> new Trigger(0, true));

        assertThat(predicted.values()).extracting(Tracer::hit).containsExactly(bob.avatar());
        assertThat(room.world().entities(Tracer.class)).isEmpty();
        assertThat(ann.world().get(bob.avatar(), Health.class)).isEqualTo(new Health(100));
        ceaseFire();
        assertThat(ann.world().get(bob.avatar(), Health.class)).isEqualTo(new Health(100 - DAMAGE));
    }

    @Test
    void aPillarStopsTheShot() {
        open(1, FAR, 0);
        Entity pillar = room.spawn(new Position(8, 0), new Solid(1));
        ceaseFire();
        play(3, STILL, () -> new Trigger(0, true));
        ceaseFire();

        assertThat(confirmed.values()).singleElement().satisfies(tracer -> {
            assertThat(tracer.hit()).isEqualTo(pillar);
            assertThat(tracer.length()).isCloseTo(7, within(0.01));
        });
        assertThat(bobsHealth()).isEqualTo(100);
    }

    @Test
    void aRunnerWhoHasJustReachedCoverIsHitWhereHeWasDrawn() {
        open(1, FAR, -8);
        room.spawn(new Position(8, 0), new Solid(1));
        while (room.world().get(bob.avatar(), Position.class).y() < -0.8) {
            play(1, NORTH, () -> aimAt(ann.world(), 0, false));
        }
        play(3, NORTH, () -> aimAt(ann.world(), 0, true));
        ceaseFire();

        assertThat(bobsHealth()).isEqualTo(100 - DAMAGE);
    }

    @Test
    void aPlayerFurtherBehindThanTheLimitMissesWhatSheDrew() {
        open(1, Link.delay(ofMillis(400)).withJitter(ofMillis(40)), -8);
        play(90, NORTH, () -> aimAt(ann.world(), 0, false));
        play(framesFor(4), NORTH, () -> aimAt(ann.world(), 0, true));
        ceaseFire();

        assertThat(predicted.values()).hasSize(4).extracting(Tracer::hit).containsOnly(bob.avatar());
        assertThat(confirmed.values()).hasSize(4).extracting(Tracer::hit).containsOnly(Entity.NONE);
    }

    @Test
    void shotsOnTheirWayDoNotHurtAPlayerWhoHasRespawned() {
        open(1, FAR, 0);
        room.run(tx -> tx.set(bob.avatar(), new Health(DAMAGE)));
        play(40, STILL, () -> new Trigger(0, true));
        assertThat(room.world().has(bob.avatar(), Shield.class)).isTrue();
        ceaseFire();

        assertThat(confirmed.values())
                .filteredOn(tracer -> tracer.hit().equals(bob.avatar()))
                .hasSizeGreaterThan(1);
        assertThat(bobsHealth()).isEqualTo(100);
    }
}
