package dev.sameworld.examples.rails;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sameworld.Entity;
import dev.sameworld.World;
import dev.sameworld.examples.rails.network.Fittings;
import dev.sameworld.examples.rails.network.Line;
import dev.sameworld.examples.rails.network.Point;
import dev.sameworld.examples.rails.network.Track;
import dev.sameworld.examples.rails.network.Train;
import dev.sameworld.examples.rails.server.RailsRules;
import dev.sameworld.examples.rails.tools.Laying;
import dev.sameworld.examples.rails.tools.Removing;
import dev.sameworld.examples.rails.tools.StationTape;
import dev.sameworld.examples.rails.tools.TrackTape;
import dev.sameworld.examples.rails.traffic.Delivered;
import dev.sameworld.examples.rails.traffic.Journey;
import dev.sameworld.examples.rails.traffic.Motion;
import dev.sameworld.examples.rails.traffic.Rail;
import dev.sameworld.examples.rails.traffic.Route;
import dev.sameworld.examples.rails.traffic.Route.Held;
import dev.sameworld.testkit.TestRoom;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TrainsTest {
    /** For a longer run than the usual, give -Drails.minutes=N. */
    @Test
    void startingNetworkRunsEveryLineInOrderAndNeverJams() {
        TestRoom room = TestRoom.of(RailsRules.LAKESIDE);
        room.run(tx -> tx.setSpeed(30));
        new Audit(room.world()).everything();
        Map<Entity, List<Entity>> calls = new TreeMap<>();
        Set<Entity> heldAtSignals = new HashSet<>();
        World last = room.world().snapshot();
        int minutes = Integer.getInteger("rails.minutes", 12);
        for (int halfSeconds = 0; halfSeconds < minutes * 120; halfSeconds++) {
            room.tick(1);
            World world = room.world().snapshot();
            new Audit(world).trains();
            for (Entity train : world.entities(Train.class)) {
                Route route = world.get(train, Route.class);
                Journey journey = world.get(train, Journey.class);
                Motion motion = world.get(train, Motion.class);
                if (route.legs().isEmpty()) {
                    assertThat(calls).as("trains that have left the depot").doesNotContainKey(train);
                    continue;
                }
                Rail end = world.get(route.last().leg().track(), Rail.class);
                assertThat(motion.odometer()).isLessThan(route.last().to());
                assertThat(world.step() - journey.since())
                        .as("steps without progress")
                        .isLessThan(90 * 60);
                if (motion.speed() > 0) {
                    assertThat(end.exit(route.last().leg().forward()).signal()
                                    || !end.station().equals(Entity.NONE))
                            .isTrue();
                    assertThat(last.get(train, Motion.class).speed() - motion.speed())
                            .as("braking in half a second")
                            .isLessThan(2.5);
                } else if (end.station().equals(Entity.NONE)) {
                    heldAtSignals.add(train);
                }
                if (journey.doorsOpen() && !last.get(train, Journey.class).doorsOpen()) {
                    calls.computeIfAbsent(train, any -> new ArrayList<>()).add(end.station());
                }
            }
            last = world;
        }

        room.world().each(Train.class, (entity, train) -> {
            Line line = room.world().get(train.line(), Line.class);
            assertThat(calls.get(entity)).hasSizeGreaterThan(minutes / 2);
            List<Entity> timetable = IntStream.range(0, calls.get(entity).size() + line.calls())
                    .mapToObj(line::call)
                    .toList();
            assertThat(timetable).containsSequence(calls.get(entity));
        });
        assertThat(heldAtSignals).isNotEmpty();
        assertThat(room.world().singleton(Delivered.class).passengers()).isGreaterThan(100L * minutes);
    }

    @Test
    void trainNeitherJumpsNorSlowsWhenItsTrackIsSplitAndRejoined() {
        Shuttle shuttle = new Shuttle();
        Point nose = shuttle.nose();
        Motion motion = shuttle.motion();

        shuttle.ann.use(draft ->
                TrackTape.apply(draft, shuttle.ann.tape(nose.x() - 12, 0, nose.x() + 20, 0), Fittings.Kind.EXPRESS));
        assertThat(shuttle.nose().distanceTo(nose)).isLessThan(0.01);
        shuttle.ann.client.await(shuttle.ann.client.undo());
        assertThat(shuttle.nose().distanceTo(nose)).isLessThan(0.01);

        assertThat(shuttle.motion()).isEqualTo(motion);
        shuttle.runUntil(
                () -> shuttle.room.world().get(shuttle.train, Journey.class).doorsOpen());
        assertThat(shuttle.nose().x()).isCloseTo(951, within(0.1));
    }

    @Test
    void noTapeMovesAnyTrainAndNorDoesItsUndo() {
        TestRoom room = TestRoom.of(RailsRules.LAKESIDE);
        Editor ann = new Editor(room.join("ann"));
        Whims whims = new Whims(1);
        int reseated = 0;
        for (int i = 0; i < 12 * Integer.getInteger("rails.seeds", 4); i++) {
            room.run(tx -> tx.setSpeed(50));
            room.tick(3);
            room.run(tx -> tx.setSpeed(0));
            World before = room.world().snapshot();
            if (ann.succeeds(ann.start(whims.tool(ann.client.world(), whims.any(Whims.Kind.TAPES))))
                    && ann.client.canUndo()) {
                World taped = room.world().snapshot();
                ann.client.await(ann.client.undo());
                for (Entity train : before.entities(Train.class)) {
                    Route route = before.get(train, Route.class);
                    if (!route.legs().isEmpty()) {
                        assertThat(nose(taped, train).distanceTo(nose(before, train)))
                                .isLessThan(0.25);
                        assertThat(nose(room.world(), train).distanceTo(nose(before, train)))
                                .isLessThan(0.25);
                        assertThat(taped.get(train, Route.class).last().to())
                                .isCloseTo(route.last().to(), within(0.25));
                        reseated += route.tracks()
                                        .equals(taped.get(train, Route.class).tracks())
                                ? 0
                                : 1;
                    }
                }
            }
        }
        assertThat(reseated).isGreaterThan(5);
    }

    @Test
    void trainMovesWithItsTrackButOnlyOnceTheEditIsAccepted() {
        Shuttle shuttle = new Shuttle();
        World replica = shuttle.ann.client.replica();
        Entity track = replica.get(shuttle.train, Route.class)
                .at(shuttle.motion().odometer())
                .leg()
                .track();
        Entity node = replica.get(track, Track.class).to();
        Centreline confirmed = replica.get(track, Centreline.class);

        CompletableFuture<Void> moved = shuttle.ann.start(draft ->
                Laying.move(draft, node, new Point(draft.pose(node).point().x(), 20)));
        assertThat(shuttle.ann.client.unconfirmed(node)).isTrue();
        assertThat(shuttle.ann.client.world().get(track, Centreline.class)).isEqualTo(confirmed);
        shuttle.ann.client.await(moved);

        assertThat(shuttle.nose().y()).isBetween(1.0, 20.0);
        shuttle.runUntil(() -> shuttle.nose().x() > 900);
    }

    @Test
    void trainStopsShortOfAGapAndGoesOnWhenItIsMended() {
        Shuttle shuttle = new Shuttle();

        shuttle.ann.use(draft -> Removing.track(draft, shuttle.ann.spot(650, 0).track()));
        shuttle.runUntil(() -> shuttle.motion().speed() == 0);
        assertThat(shuttle.nose().x()).isBetween(590.0, 600.0);

        shuttle.ann.client.await(shuttle.ann.client.undo());
        shuttle.runUntil(() -> shuttle.nose().x() > 900);
    }

    @Test
    void trainWhoseTrackIsRemovedWaitsInTheDepotUntilItsLineIsWhole() {
        Shuttle shuttle = new Shuttle();

        shuttle.ann.use(draft ->
                Removing.track(draft, shuttle.ann.spot(shuttle.nose().x(), 0).track()));
        shuttle.room.run(tx -> tx.setSpeed(10));
        shuttle.room.tick(30);
        assertThat(shuttle.route()).isEqualTo(Route.NONE);

        shuttle.ann.client.await(shuttle.ann.client.undo());
        shuttle.runUntil(
                () -> shuttle.motion().speed() > 0 && !shuttle.route().legs().isEmpty());
    }

    private static Point nose(World world, Entity train) {
        double odometer = world.get(train, Motion.class).odometer();
        Held held = world.get(train, Route.class).at(odometer);
        return world.get(held.leg().track(), Centreline.class).at(held, odometer);
    }

    /** One train between two stations on a kilometre of single track, paused on its way east. */
    private static final class Shuttle {
        final TestRoom room = TestRoom.of(RailsRules.EMPTY);
        final Editor ann = new Editor(room.join("ann"));
        final Entity train;

        Shuttle() {
            ann.layStraight(">><><<>><>");
            ann.use(draft -> {
                Entity west = StationTape.apply(draft, ann.tape(0, 0, 200, 0), true, "West");
                Entity east = StationTape.apply(draft, ann.tape(800, 0, 1000, 0), true, "East");
                draft.add(new Train(draft.add(new Line("Shuttle", 0, List.of(west, east), false)), 3));
            });
            train = room.world().entities(Train.class).get(0);
            runUntil(() -> !route().legs().isEmpty() && nose().x() > 430);
            room.run(tx -> tx.setSpeed(0));
            room.settle();
        }

        void runUntil(BooleanSupplier condition) {
            room.run(tx -> tx.setSpeed(10));
            room.advanceUntil(condition);
            new Audit(room.world()).everything();
        }

        Route route() {
            return room.world().get(train, Route.class);
        }

        Motion motion() {
            return room.world().get(train, Motion.class);
        }

        Point nose() {
            return TrainsTest.nose(room.world(), train);
        }
    }
}
