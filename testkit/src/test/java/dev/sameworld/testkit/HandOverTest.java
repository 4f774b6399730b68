package dev.sameworld.testkit;

import static dev.sameworld.testkit.Meadow.moves;
import static dev.sameworld.testkit.Meadow.x;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Entity;
import dev.sameworld.Owner;
import dev.sameworld.testkit.Field.Position;
import dev.sameworld.testkit.Playground.Ball;
import dev.sameworld.testkit.Playground.Cart;
import dev.sameworld.testkit.Playground.Sheep;
import dev.sameworld.testkit.Playground.Speed;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class HandOverTest extends TwoOwners {
    @Test
    void lateWriteOfTheOldOwnerIsDroppedEvenIfTheyAreTheOwnerAgain() {
        Entity ball = ann.spawn(new Ball(), new Position(0, 0));
        room.settle();
        put(ann, ball, 5);
        put(ann, ann.avatar(), 7);
        room.run(tx -> tx.setOwner(ball, Owner.SERVER));
        room.run(tx -> tx.setOwner(ball, Owner.of(ann.player())));
        room.settle();

        assertThat(x(ann.world(), ball)).isEqualTo(x(room.world(), ball)).isZero();
        assertThat(x(room.world(), ann.avatar())).isEqualTo(7);
    }

    @Test
    void fireballGoesOnUnderTheServerWithNoJumpForAnyone() {
        Entity ball = ann.spawn(new Ball(), new Position(0, 0), new Speed(6));
        room.advance(ofSeconds(2));
        ann.write(tx -> tx.setOwner(ball, Owner.SERVER));
        assertThat(ann.owns(ball)).isFalse();
        List<Double> byAnn = new ArrayList<>();
        List<Double> byBob = new ArrayList<>();
        for (int frame = 0; frame < 120; frame++) {
            byAnn.addAll(watch(ann, ball, 1));
            byBob.add(x(bob.world(), ball));
        }

        assertThat(List.of(byAnn, byBob))
                .allSatisfy(drawn -> assertThat(moves(drawn))
                        .allSatisfy(move -> assertThat(move).isBetween(-0.011, 0.21)));
        ann.close();
        room.advance(ofSeconds(1));
        assertThat(x(room.world(), ball)).isGreaterThan(25);
    }

    @Test
    void takingAMovingBallShowsNoJump() {
        Entity ball = room.spawn(new Ball(), new Position(0, 0), new Speed(6));
        room.advance(ofSeconds(2));
        CompletableFuture<Void> taken = ann.take(ball);
        List<Double> byAnn = new ArrayList<>();
        List<Double> byBob = new ArrayList<>();
        for (int frame = 0; frame < 120; frame++) {
            byAnn.addAll(watch(ann, ball, 1));
            byBob.add(x(bob.world(), ball));
        }

        assertThat(taken).isCompleted();
        assertThat(List.of(byAnn, byBob))
                .allSatisfy(drawn -> assertThat(moves(drawn))
                        .allSatisfy(move -> assertThat(move).isBetween(-0.011, 0.21)));
    }

    @Test
    void ofTwoWhoGrabAtOnceExactlyOneWins() {
        Entity ball = room.spawn(new Ball(), new Position(0, 0));
        room.settle();
        CompletableFuture<Void> anns = ann.take(ball);
        CompletableFuture<Void> bobs = bob.take(ball);
        room.settle();

        assertThat(anns.isCompletedExceptionally())
                .isNotEqualTo(bobs.isCompletedExceptionally())
                .isEqualTo(bob.owns(ball))
                .isNotEqualTo(ann.owns(ball));
    }

    @Test
    void onlyWhatIsTakeableInSightAndAllowedCanBeTaken() {
        open(Playground.owners()
                .component(Position.class, c -> c.visibleWithin(10))
                .onTake((tx, player, entity) -> tx.requireInReach(tx.avatar(player), entity, 2)));
        Map<Entity, String> refusals = Map.of(
                room.spawn(new Position(1, 0)), "that cannot be taken",
                room.spawn(new Ball(), new Position(5, 0)), "the target is out of reach",
                room.spawn(new Ball(), new Position(50, 0)), "the target is not in sight");

        refusals.forEach((entity, reason) -> {
            assertThatThrownBy(() -> ann.await(ann.take(entity))).hasMessage(reason);
            assertThat(room.world().owner(entity)).isEqualTo(Owner.SERVER);
        });
    }

    /** An owner that compared with what it last sent would think that nothing had changed. */
    @Test
    void liftingAFallenObjectToWhereItWasLetGoIsSeenByAll() {
        Entity ball = ann.spawn(new Ball(), new Position(2, 0));
        ann.write(tx -> tx.setOwner(ball, Owner.SERVER));
        room.settle();
        room.run(tx -> tx.set(ball, new Position(0, 0)));
        room.settle();
        assertThat(x(bob.world(), ball)).isZero();

        ann.await(ann.take(ball));
        put(ann, ball, 2);
        room.settle();

        assertThat(List.of(room.world(), ann.world(), bob.world()))
                .allSatisfy(world -> assertThat(x(world, ball)).isEqualTo(2));
    }

    @Test
    void eachPolicySaysWhatBecomesOfALeaversEntities() {
        open(Playground.owners()
                .saved()
                .component(Sheep.class, c -> c.spawnable(1).whenOwnerLeaves(Owner.WhenGone.REMOVE))
                .component(Cart.class, c -> c.spawnable(1).whenOwnerLeaves(Owner.WhenGone.TO_SERVER)));
        Entity made = ann.spawn(new Ball(), new Position(1.23456, 0));
        Entity sheep = ann.spawn(new Sheep());
        Entity cart = ann.spawn(new Cart());
        Entity borrowed = room.spawn(new Ball());
        room.settle();
        ann.await(ann.take(borrowed));
        ann.cut();
        room.advance(ofSeconds(1));
        assertThat(List.of(cart, borrowed))
                .allMatch(entity -> room.world().owner(entity).equals(Owner.SERVER));
        assertThat(room.world().entities()).contains(made, sheep);

        room.advance(ofSeconds(40));
        assertThat(room.world().entities()).contains(cart, borrowed).doesNotContain(made, sheep);
        ann.mend();
        room.settle();
        assertThat(ann.owns(made)).isTrue();
        assertThat(x(ann.world(), made)).isEqualTo(1.23456);
        assertThat(room.world().exists(sheep)).isFalse();
    }
}
