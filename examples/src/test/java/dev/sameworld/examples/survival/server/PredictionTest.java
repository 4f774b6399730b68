package dev.sameworld.examples.survival.server;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sameworld.Entity;
import dev.sameworld.examples.survival.Actions.Craft;
import dev.sameworld.examples.survival.Actions.Gather;
import dev.sameworld.examples.survival.Actions.Interact;
import dev.sameworld.examples.survival.Actions.Place;
import dev.sameworld.examples.survival.Actions.Walk;
import dev.sameworld.examples.survival.Checks;
import dev.sameworld.examples.survival.Ground;
import dev.sameworld.examples.survival.Inventory;
import dev.sameworld.examples.survival.Land.Position;
import dev.sameworld.examples.survival.Land.Resource;
import dev.sameworld.examples.survival.Land.Species;
import dev.sameworld.examples.survival.Land.Structure;
import dev.sameworld.examples.survival.Walking;
import dev.sameworld.testkit.Link;
import dev.sameworld.testkit.TestClient;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PredictionTest extends Clearing {
    private static final Walk STILL = new Walk(0, 0, false);
    private static final double PER_FRAME = Walking.WALK_METRES_PER_SECOND / 60;

    /** Each way, so the round trip is 320 ms. */
    @BeforeEach
    void moveFarAway() {
        ann.setLink(Link.delay(ofMillis(160)).withJitter(ofMillis(40)));
    }

    @Test
    void walkingOnOpenGroundIsNeverCorrected() {
        List<Position> drawn = new ArrayList<>();
        for (int leg = 0; leg < 4; leg++) {
            drawn.addAll(walk(new Walk(1, 0, false), 4));
            drawn.addAll(walk(STILL, 0.5 + leg));
        }

        List<Double> moves = IntStream.range(1, drawn.size())
                .mapToObj(i -> drawn.get(i).x() - drawn.get(i - 1).x())
                .toList();
        assertThat(drawn.get(4).x()).as("it shows before the server has heard").isPositive();
        assertThat(moves).allSatisfy(move -> assertThat(move).isBetween(-1e-6, PER_FRAME + 1e-6));
        assertThat(moves)
                .as("only the first and last frame of a leg are below full speed")
                .filteredOn(move -> move > 1e-6 && move < PER_FRAME - 1e-6)
                .hasSizeLessThanOrEqualTo(8);
        assertThat(drawn.get(drawn.size() - 1)).isEqualTo(anns(Position.class));
        assertThat(anns(Position.class).x()).isCloseTo(64, within(0.5));
    }

    @Test
    void slidingRoundRocksAndWaterIsPredictedExactly() {
        boulder(3, 0.25);
        pond(12, -2);
        walk(STILL, 1);
        List<Position> predicted = new ArrayList<>();
        List<Position> confirmed = new ArrayList<>();
        ann.onChanged(Position.class, (entity, at, before) -> predicted.add(at));
        ann.onUpdate(diff -> confirmed.add(ann.replica().get(ann.avatar(), Position.class)));

        walk(new Walk(1, 0, false), 6);
        walk(STILL, 1);

        assertThat(predicted)
                .hasSizeBetween(119, 121)
                .containsAll(confirmed.stream().filter(at -> at.x() > 0).toList());
        assertThat(predicted)
                .allMatch(at ->
                        at.distanceTo(new Position(3, 0.25)) > 1.149 && at.distanceTo(new Position(12, -2)) > 3.349);
        assertThat(anns(Position.class).x()).isGreaterThan(16);
    }

    @Test
    void diagonalIsNoFasterAndTheValleyHasAnEdge() {
        walk(new Walk(1, 1, false), 5);
        walk(STILL, 1);
        assertThat(anns(Position.class).distanceTo(Landscape.MIDDLE)).isCloseTo(20, within(0.3));

        walk(new Walk(1, 1, false), 20);
        assertThat(anns(Position.class).distanceTo(Landscape.MIDDLE)).isCloseTo(90 - Ground.BODY, within(1e-9));
    }

    @Test
    void gatherCraftAndPlaceShowBeforeTheServerHasHeard() {
        Entity tree = tree(2, 0);
        give(Map.of("fibre", 3, "wood", 2, "stone", 2));
        walk(STILL, 1);

        showsAtOnce(new Gather(tree), Map.of("fibre", 3, "wood", 3, "stone", 2));
        showsAtOnce(new Craft("rope", Entity.NONE), Map.of("rope", 1, "wood", 3, "stone", 2));
        showsAtOnce(new Place("campfire", -2.1, 0.4), Map.of("rope", 1));
    }

    private void showsAtOnce(Object command, Map<String, Integer> items) {
        CompletableFuture<Void> result = ann.send(command);
        room.advance(ofMillis(20));
        List<Object> predicted = goods(ann.world());
        List<Position> built = ann.world().entities(Structure.class).stream()
                .map(fire -> ann.world().get(fire, Position.class))
                .toList();
        assertThat(ann.world().get(ann.avatar(), Inventory.class).items())
                .isEqualTo(items)
                .isNotEqualTo(items());

        ann.await(result);
        assertThat(goods(room.world())).isEqualTo(predicted);
        assertThat(room.world().entities(Structure.class))
                .map(fire -> room.world().get(fire, Position.class))
                .isEqualTo(built);
        room.advance(Checks.ACTION_TIME);
    }

    @Test
    void loserOfARaceForTheLastLogIsRolledBack() {
        Entity tree = tree(2, 0);
        room.run(tx -> tx.set(tree, new Resource("tree", 1)));
        TestClient bob = join("bob", 4, 0);

        CompletableFuture<Void> slow = ann.send(new Gather(tree));
        bob.await(bob.send(new Gather(tree)));
        assertThat(ann.world().get(ann.avatar(), Inventory.class).count("wood")).isEqualTo(1);

        assertThatThrownBy(() -> ann.await(slow)).hasMessage("there is nothing left to gather");
        assertThat(ann.world().get(ann.avatar(), Inventory.class).items()).isEmpty();
    }

    @Test
    void fleeingHareIsStruckWhereTheHunterSawIt() {
        ann.setLink(Link.delay(ofMillis(120)));
        give(Map.of("spear", 1));
        walk(STILL, 3);
        Entity hare = animal(Species.HARE, 0.5, 0);
        room.advanceUntil(() -> ann.world()
                .find(hare, Position.class)
                .filter(at -> at.x() > 1.8)
                .isPresent());
        assertThat(room.world().get(hare, Position.class).x()).isGreaterThan(Checks.REACH);

        act(new Interact(hare, "hunt"));

        assertThat(room.world().exists(hare)).isFalse();
    }
}
