package dev.sameworld.testkit;

import static dev.sameworld.testkit.Field.wireOf;
import static dev.sameworld.testkit.Meadow.FAR;
import static dev.sameworld.testkit.Meadow.RIGHT;
import static dev.sameworld.testkit.Meadow.STILL;
import static dev.sameworld.testkit.Meadow.moves;
import static dev.sameworld.testkit.Meadow.play;
import static dev.sameworld.testkit.Meadow.x;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Disconnected;
import dev.sameworld.Entity;
import dev.sameworld.Limits;
import dev.sameworld.World;
import dev.sameworld.client.Client;
import dev.sameworld.internal.wire.Section;
import dev.sameworld.testkit.Field.Bag;
import dev.sameworld.testkit.Field.Blob;
import dev.sameworld.testkit.Field.Health;
import dev.sameworld.testkit.Field.Position;
import dev.sameworld.testkit.Meadow.Blink;
import dev.sameworld.testkit.Meadow.Flag;
import dev.sameworld.testkit.Meadow.Plant;
import dev.sameworld.testkit.Meadow.Purse;
import dev.sameworld.testkit.Meadow.Relabel;
import dev.sameworld.testkit.Meadow.Walk;
import dev.sameworld.testkit.Meadow.Wall;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

// What a prediction shows does not wait for the result.
@SuppressWarnings("FutureReturnValueIgnored")
class PredictedCommandTest {
    record Gamble() {}

    record Dashing() {}

    private final TestRoom room = TestRoom.of(Meadow.game().saved().build());
    private final TestClient ann = room.join("ann", FAR);

    private static int coins(World world, Client client) {
        return world.get(client.avatar(), Purse.class).coins();
    }

    private List<String> flagCallbacks() {
        List<String> heard = new ArrayList<>();
        ann.onAdded(Flag.class, (flag, label) -> heard.add("added " + label.text()));
        ann.onChanged(Flag.class, (flag, label, before) -> heard.add("changed to " + label.text()));
        ann.onRemoved(Flag.class, (flag, label) -> heard.add("removed " + label.text()));
        return heard;
    }

    @Test
    void commandShowsAtOnceAndOnlyOnce() {
        List<String> heard = flagCallbacks();
        List<Flag> events = Field.record(ann, Flag.class);
        CompletableFuture<Void> planted = ann.send(new Plant("mine"));
        ann.update();
        assertThat(coins(ann.replica(), ann)).isEqualTo(3);
        assertThat(heard).containsExactly("added mine");

        room.advanceUntil(() -> {
            assertThat(coins(ann.world(), ann)).isEqualTo(2);
            return planted.isDone();
        });
        assertThat(coins(ann.replica(), ann)).isEqualTo(2);
        assertThat(heard).containsExactly("added mine");
        assertThat(events).hasSize(1);
    }

    @Test
    void spawnKeepsItsIdSoTheNextCommandCanNameIt() {
        List<String> heard = flagCallbacks();
        ann.send(new Plant("mine"));
        ann.update();
        Entity flag = ann.world().entities(Flag.class).get(0);
        room.spawn(new Health(1));
        ann.await(ann.send(new Relabel(flag, "ours")));

        assertThat(room.world().get(flag, Flag.class).text()).isEqualTo("ours");
        assertThat(heard).containsExactly("added mine", "changed to ours");
    }

    @Test
    void refusalRollsBackAndLaterLayersRunAgain() {
        List<String> heard = flagCallbacks();
        CompletableFuture<Void> rude = ann.send(new Plant("rude"));
        List.of("a", "b", "c").forEach(text -> ann.send(new Plant(text)));
        ann.update();
        assertThat(heard).containsExactly("added rude", "added a", "added b");
        room.settle();

        assertThatThrownBy(() -> ann.await(rude)).hasMessage("mind your words");
        assertThat(heard).contains("removed rude");
        assertThat(ann.world().entities(Flag.class))
                .hasSize(3)
                .isEqualTo(room.world().entities(Flag.class));
        assertThat(coins(ann.world(), ann)).isZero();
    }

    private static Map<?, ?> errorsLoggedBy(TestClient client) {
        return Innards.get(((VirtualClient) client).session().callbacks, "errors.counts");
    }

    @Test
    void commandThatIsPendingWhenTheAvatarGoesIsNoError() {
        wireOf(ann).up.stall(ofSeconds(5).toNanos());
        ann.send(new Plant("mine"));
        room.tick(2);
        room.run(tx -> tx.despawn(ann.avatar()));
        room.advanceUntil(() -> ann.avatar().equals(Entity.NONE));
        ann.send(new Plant("another"));
        ann.update();

        assertThat(ann.world().entities(Flag.class)).isEmpty();
        assertThat(errorsLoggedBy(ann)).isEmpty();
    }

    @Test
    void firstRunThatMissesAChunkIsNotLogged() {
        TestClient digger =
                TestRoom.of(Quarry.game().predicted(Quarry.Dig.class).build()).join("digger");
        CompletableFuture<Void> far = digger.send(new Quarry.Dig(-5008, 0, 0, 9));

        digger.update();

        assertThat(errorsLoggedBy(digger)).isEmpty();
        digger.await(far);
    }

    @Test
    void firstRunThatMissesAComponentIsLogged() {
        room.run(tx -> tx.remove(ann.avatar(), Purse.class));
        room.settle();
        ann.send(new Plant("mine"));
        ann.update();

        assertThat(errorsLoggedBy(ann)).hasSize(1);
    }

    @Test
    void refusedTeleportJumpsBack() {
        room.spawn(new Wall(5));
        ann.send(new Blink(50));

        assertThat(play(room, ann, STILL, 60))
                .containsOnly(50.0, 0.0)
                .startsWith(50.0)
                .endsWith(0.0);
    }

    @Test
    void commandRunsInItsPlaceAmongTheSteps() {
        for (int flags = 1; flags <= 3; flags++) {
            play(room, ann, RIGHT, 50 + flags);
            ann.send(new Plant("here"));
            ann.update();
            Entity flag = ann.world().entities(Flag.class).get(flags - 1);
            double predicted = x(ann.world(), flag);
            play(room, ann, RIGHT, 40);

            assertThat(x(room.world(), flag)).isEqualTo(predicted);
        }
    }

    @Test
    void partingCommandIsNotLostBehindSteps() {
        play(room, ann, RIGHT, 100);
        ann.send(new Plant("farewell"));
        ann.close();
        room.advance(ofSeconds(1));

        assertThat(room.world().entities(Flag.class)).hasSize(1);
    }

    @Test
    void idsLastThroughManySpawnsAndAreNotReusedAfterACrash() {
        Set<Entity> predicted = new TreeSet<>();
        ann.onAdded(Flag.class, (flag, label) -> predicted.add(flag));
        play(room, ann, new Walk(0, true), 900);
        play(room, ann, STILL, 60);
        assertThat(room.world().entities(Flag.class)).hasSizeGreaterThan(290).containsExactlyElementsOf(predicted);

        ann.send(new Plant("lost"));
        ann.update();
        Entity newest = Collections.max(predicted);
        room.crash();
        room.start();
        room.settle();
        assertThat(room.world().entities(Flag.class))
                .filteredOn(flag -> room.world().get(flag, Flag.class).text().equals("lost"))
                .singleElement()
                .matches(flag -> flag.compareTo(newest) > 0);
        assertThat(ann.world().entities(Flag.class)).isEqualTo(room.world().entities(Flag.class));
    }

    @Test
    void claimingAnIdThatWasNotGivenIsMalformed() {
        wireOf(ann).up.send(Section.STEP.start().uint(1).uint(ann.avatar().id()).toBytes());
        room.advanceUntil(ann::closed);

        assertThat(Field.reasonOf(ann)).isEqualTo(Disconnected.Reason.MALFORMED);
    }

    @Test
    void visitorDoesNotMeetASpawnWhoseClaimedIdIsLow() {
        TestRoom other = TestRoom.of(Meadow.game()
                .command(Gamble.class, (tx, player, gamble) -> tx.each(Position.class, (entity, at) -> tx.spawn(at)))
                .predicted(Gamble.class)
                .build());
        TestClient bob = other.join("bob");
        other.spawn(new Position(1, 1));
        other.settle();
        CompletableFuture<Void> doubled = bob.send(new Gamble());
        bob.update();
        List<Entity> predicted = bob.world().entities(Position.class);
        bob.await(doubled);

        assertThat(other.world().entities(Position.class)).hasSize(4).isEqualTo(predicted);
    }

    @Test
    void markBringsAnEntityThatWasStillGoingInParts() {
        TestRoom tight = TestRoom.builder(Meadow.game().build())
                .limits(Limits.DEFAULT.withClientBytesPerSecond(5000))
                .open();
        TestClient bob = tight.join("bob");
        tight.run(tx -> tx.set(bob.avatar(), Field.noise(100_000)));
        tight.tick(5);
        CompletableFuture<Void> planted = bob.send(new Plant("mine"));
        bob.update();

        tight.advanceUntil(() -> {
            assertThat(coins(bob.world(), bob)).isEqualTo(2);
            return planted.isDone();
        });
        assertThat(bob.replica().get(bob.avatar(), Blob.class)).isEqualTo(Field.noise(100_000));
    }

    @Test
    void commandThatNeverLeavesIsRolledBack() {
        TestRoom narrow = TestRoom.builder(Meadow.game().build())
                .limits(Limits.DEFAULT.withMaxPendingCommands(1))
                .open();
        TestClient bob = narrow.join("bob", FAR);
        bob.send(new Plant("sent"));
        bob.send(new Plant("held"), ofMillis(50));
        bob.update();
        assertThat(coins(bob.world(), bob)).isEqualTo(1);
        narrow.advance(ofMillis(100));

        assertThat(coins(bob.world(), bob)).isEqualTo(2);
    }

    @Test
    void randomnessInAPredictionSaysHowToPutItRight() {
        TestClient bob = TestRoom.of(Meadow.game()
                        .command(
                                Gamble.class,
                                (tx, player, gamble) ->
                                        tx.spawn(new Health(tx.random().nextInt(9))))
                        .predicted(Gamble.class)
                        .build())
                .join("bob");
        CompletableFuture<Void> sent = bob.send(new Gamble());

        assertThatThrownBy(bob::update).hasMessageContaining("tx.random").hasMessageContaining("tx.predicting()");
        bob.await(sent);
        assertThat(bob.world().entities(Health.class)).hasSize(1);
    }

    @Test
    void timerOnTheAvatarEndsAtTheSameStepOnBothSides() {
        TestRoom other = TestRoom.of(Field.game()
                .timer(Dashing.class)
                .input(Walk.class, (tx, player, walk) -> {
                    Entity avatar = tx.avatar(player);
                    if (walk.toss()) {
                        tx.requireCooldown(avatar, new Dashing(), ofMillis(200));
                    }
                    if (tx.has(avatar, Dashing.class)) {
                        tx.update(avatar, Position.class, at -> new Position(at.x() + 1, 0));
                    }
                })
                .predicted(Walk.class)
                .build());
        TestClient bob = other.join("bob", Link.delay(ofMillis(160)));
        play(other, bob, STILL, 200);
        bob.input(new Walk(0, true));
        List<Double> drawn = play(other, bob, STILL, 90);

        assertThat(moves(drawn)).allSatisfy(move -> assertThat(move).isGreaterThan(-1e-6));
        assertThat(drawn.get(89)).isEqualTo(x(other.world(), bob.avatar())).isEqualTo(5);
    }

    @Test
    void onlyACommandOrAnInputCanBePredicted() {
        assertThatThrownBy(() -> Field.game().predicted(Bag.class).build())
                .hasMessageContaining("Bag is not among the game's commands");
    }

    @Test
    void layersGoWhenTheRoomEnds() {
        TestRoom ending = TestRoom.of(Meadow.game().build());
        TestClient bob = ending.join("bob", FAR);
        List<Entity> removed = new ArrayList<>();
        bob.onRemoved(Flag.class, (entity, flag) -> removed.add(entity));
        ending.run(tx -> tx.endRoom("over"));
        bob.send(new Plant("late"));
        bob.update();
        List<Entity> predicted = bob.world().entities(Flag.class);

        ending.advanceUntil(bob::closed);

        assertThat(removed).hasSize(1).isEqualTo(predicted);
        assertThat(bob.world().entities(Flag.class)).isEmpty();
    }
}
