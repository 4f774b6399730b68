package dev.sameworld.recipes;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sameworld.Entity;
import dev.sameworld.Refusal;
import dev.sameworld.Tx;
import dev.sameworld.recipes.Rink.Motion;
import dev.sameworld.recipes.Rink.Pose;
import dev.sameworld.recipes.Rink.Puck;
import dev.sameworld.recipes.Rink.Push;
import dev.sameworld.testkit.TestClient;
import dev.sameworld.testkit.TestRoom;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RinkTest {
    private final TestRoom room = TestRoom.of(Rink.GAME);
    private final TestClient ann = room.join("ann");
    private final Entity striker = room.spawn(new Puck(0.5f), new Pose(-4, 0, 0));
    private final Entity target = room.spawn(new Puck(0.5f), new Pose(0, 0.3f, 0));

    private Physics physics() {
        return room.compute(tx -> tx.roomObject(Physics.class));
    }

    private Pose pose(Entity puck) {
        return room.world().get(puck, Pose.class);
    }

    private void strike() {
        ann.await(ann.send(new Push(striker, 8, 0)));
    }

    private void comeToRest() {
        room.advanceUntil(() -> room.world().entities(Motion.class).isEmpty());
        room.settle();
    }

    private void assertBodiesAgreeWithTheWorld() {
        assertThat(physics().entities())
                .containsExactlyInAnyOrderElementsOf(room.world().entities(Puck.class));
        for (Entity puck : physics().entities()) {
            assertThat(Physics.poseOf(physics().body(puck))).isEqualTo(pose(puck));
            assertThat(Physics.motionOf(physics().body(puck)))
                    .isEqualTo(room.world().find(puck, Motion.class).orElse(null));
        }
    }

    @Test
    void aPushedPuckWakesTheOneThatItHitsAndClientsSeeBoth() {
        strike();
        comeToRest();

        assertThat(pose(target).x()).isGreaterThan(2);
        assertThat(pose(striker).y()).isNegative();
        assertThat(ann.world().get(target, Pose.class).x())
                .isCloseTo(pose(target).x(), within(0.0051f));
        assertBodiesAgreeWithTheWorld();
    }

    @Test
    void wallsKeepAFastPuckIn() {
        ann.await(ann.send(new Push(striker, -23, 0)));
        comeToRest();

        assertThat(pose(striker).x()).isBetween(-Rink.HALF_WIDTH, Rink.HALF_WIDTH);
    }

    @Test
    void aRefusedPushMovesNothing() {
        assertThatThrownBy(() -> ann.await(ann.send(new Push(striker, 50, 0)))).hasMessage("that would be too fast");
        room.advance(ofSeconds(1));

        assertThat(pose(striker)).isEqualTo(new Pose(-4, 0, 0));
        assertBodiesAgreeWithTheWorld();
    }

    @Test
    void aRuleThatThrowsAfterWritingLeavesTheBodiesAlone() {
        fail(tx -> {
            tx.spawn(new Puck(1), new Pose(5, 5, 0));
            tx.set(striker, new Motion(5, 0, 0));
            tx.despawn(target);
        });

        assertBodiesAgreeWithTheWorld();
    }

    @Test
    void aRuleThatThrowsAfterSteppingPutsTheBodiesBack() {
        strike();
        Pose before = pose(striker);

        fail(tx -> IntStream.range(0, 60)
                .forEach(step -> tx.roomObject(Physics.class).step(tx)));

        assertThat(pose(striker)).isEqualTo(before);
        assertBodiesAgreeWithTheWorld();
        comeToRest();
        assertThat(pose(target).x()).isGreaterThan(2);
    }

    private void fail(Consumer<Tx> rule) {
        assertThatThrownBy(() -> room.run(rule.andThen(tx -> {
                    throw new IllegalStateException("a bug");
                })))
                .hasMessage("a bug");
    }

    @Test
    void rulesMoveResizeAndRemoveBodiesByWritingComponents() {
        float mass = physics().body(striker).getMass();
        room.run(tx -> {
            tx.teleport(striker, new Pose(3, 3, 1), new Puck(1));
            tx.despawn(target);
        });

        assertBodiesAgreeWithTheWorld();
        assertThat(physics().body(striker).getMass()).isCloseTo(4 * mass, within(0.001f));
        assertThatThrownBy(() -> ann.await(ann.send(new Push(target, 1, 0)))).isInstanceOf(Refusal.class);
    }

    @Test
    void aConfirmedPushOutlastsACrashAndEndsAsItWouldHave() {
        RinkTest undisturbed = new RinkTest();
        undisturbed.strike();
        undisturbed.comeToRest();

        strike();
        room.crash();
        room.start();
        assertBodiesAgreeWithTheWorld();
        assertThat(room.world().entities(Motion.class)).containsExactly(striker);
        comeToRest();

        assertThat(pose(target).x()).isCloseTo(undisturbed.pose(target).x(), within(0.01f));
    }

    @Test
    void sleepingBodiesCostNoBytes() {
        TestRoom empty = TestRoom.of(Rink.GAME);
        TestClient alone = empty.join("ann");
        IntStream.range(0, 100)
                .forEach(i -> room.spawn(new Puck(0.2f), new Pose(i % 10 - 5, 1 + 0.08f * i, 0), new Motion(1, 0, 1)));
        comeToRest();

        assertThat(bytesInAMinute(room, ann)).isCloseTo(bytesInAMinute(empty, alone), within(20L));
    }

    private static long bytesInAMinute(TestRoom room, TestClient client) {
        room.advance(ofSeconds(1));
        long before = client.bytesReceived();
        room.advance(ofSeconds(60));
        return client.bytesReceived() - before;
    }

    @Test
    void physicsIsClosedHoweverItsRoomEnds() {
        List<Runnable> endings = List.of(room::stop, () -> {
            room.run(tx -> tx.endRoom("full time"));
            room.advanceUntil(room.handle().closed()::isDone);
        });
        for (Runnable ending : endings) {
            Physics physics = physics();
            assertThat(physics.entities()).hasSize(2);
            ending.run();

            assertThat(physics.entities()).isEmpty();
            room.crash();
            room.start();
        }
    }
}
