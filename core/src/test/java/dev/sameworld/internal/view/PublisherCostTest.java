package dev.sameworld.internal.view;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Audience;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Place;
import dev.sameworld.Viewpoint;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PublisherCostTest {
    record At(int x, int y) {}

    record Train(int load) {}

    record Passenger(int seat) {}

    record Label(String text) {}

    record Note(String text) {}

    private static final Game GAME = Game.named("line")
            .component(At.class, c -> c.location().visibleWithin(25))
            .component(Train.class)
            .component(Passenger.class, c -> c.forSimulatorsOnly())
            .component(Label.class)
            .component(Note.class, c -> c.audience(Audience.NOBODY))
            .simulated("roll", sim -> {}, s -> s.writes(At.class, Train.class, Passenger.class))
            .build();

    private final Rig rig = new Rig(GAME);
    private final List<Long> trains = new ArrayList<>();

    private static Viewpoint at(int x) {
        return Viewpoint.at(Place.of(x, 0));
    }

    /** Ten apart, so that a viewer sees five. */
    private void spawnTrains(int count) {
        for (int i = 0; i < count; i++) {
            trains.add(rig.spawn(new At(10 * i, 0), new Train(0), new Note("new")));
            rig.spawn(new Passenger(i));
        }
    }

    private void changeEverything() {
        int tick = (int) rig.world.tick();
        for (int i = 0; i < trains.size(); i++) {
            rig.set(trains.get(i), new At(10 * i, tick % 2));
            rig.set(trains.get(i), new Train(tick));
            rig.set(trains.get(i), new Note("at " + tick));
        }
        rig.spawn(new Passenger(tick));
        rig.send();
    }

    private List<String> baselinesOf(long id) {
        Published entity = rig.publisher.watched.find(id);
        return rig.components.replicated().stream()
                .filter(type -> entity.now[type.index()] != null)
                .map(type -> type.name())
                .toList();
    }

    @Test
    void worldThatNobodyWatchesIsNeitherKeptNorEncodedNorIndexed() {
        spawnTrains(500);
        rig.send();

        changeEverything();

        assertThat(rig.publisher.watched.size()).isZero();
        assertThat(rig.publisher.edition().open).isEmpty();
        assertThat(rig.world.hasCells()).isFalse();
    }

    @Test
    void simulatingClientCostsOnlyWhatItDoesNotSimulate() {
        spawnTrains(500);
        rig.set(trains.get(10), new Label("near"));
        rig.set(trains.get(400), new Label("far"));
        Rig.Viewer ann = rig.join(at(100), true);
        rig.send();

        changeEverything();

        assertThat(ann.view.entities()).containsExactly(trains.get(10));
        assertThat(rig.publisher.watched.size()).isEqualTo(1);
        assertThat(baselinesOf(trains.get(10))).containsExactly("Label");
        assertThat(rig.publisher.edition().open).isEmpty();
        assertThat(rig.world.hasCells()).isFalse();

        rig.set(trains.get(400), new At(100, 0));
        rig.send();

        assertThat(ann.view.entities()).containsExactly(trains.get(10), trains.get(400));
    }

    @Test
    void onlyWhatIsSeenIsEncodedAndEqualViewsShareIt() {
        spawnTrains(500);
        Rig.Viewer ann = rig.join(at(100), false);
        rig.send();
        changeEverything();
        Rig.Viewer ben = rig.join(at(100), false);

        // Their streams differ until both start afresh.
        while (rig.world.tick() <= 512) {
            changeEverything();
        }

        assertThat(rig.publisher.watched.size()).isEqualTo(5);
        assertThat(rig.publisher.edition().open).extracting(Changes::size).containsExactly(5, 5);
        assertThat(baselinesOf(trains.get(10))).containsExactly("At", "Train");
        assertThat(ben.lastUpdate).isNotNull().isSameAs(ann.lastUpdate);
    }

    @Test
    void memoryGoesBackAsViewersMoveOnAndLeave() {
        spawnTrains(500);
        rig.set(trains.get(10), new Label("kept"));
        rig.join(at(100), true);
        Rig.Viewer ann = rig.join(at(100), false);
        rig.send();

        ann.lookFrom(at(3000));
        rig.send();
        rig.send();

        assertThat(rig.publisher.watched.size()).isEqualTo(6);
        assertThat(baselinesOf(trains.get(10))).containsExactly("Label");

        ann.leave();
        rig.send();

        assertThat(rig.publisher.watched.size()).isEqualTo(1);
        assertThat(rig.world.hasCells()).isTrue();
        IntStream.range(0, IndexLease.KEPT_SECONDS * rig.world.ticks().perSecond())
                .forEach(tick -> rig.send());
        assertThat(rig.world.hasCells()).isFalse();
    }

    @Test
    void viewSettlesThoughEntitiesLeftItsSightBeforeTheyCouldBeSent() {
        List<Long> crowd = IntStream.range(0, 300)
                .mapToObj(i -> rig.spawn(new At(100, 0), new Label("long ".repeat(200))))
                .toList();
        Rig.Viewer ann = rig.join(at(100), false);
        rig.send();
        assertThat(ann.view.settled()).isFalse();

        crowd.forEach(id -> rig.set(id, new At(5000, 0)));
        rig.send();
        rig.send();

        assertThat(ann.view.settled()).isTrue();
    }

    @Test
    void indexThatARuleHasSearchedIsKept() {
        spawnTrains(10);
        rig.world.cells();

        rig.world.releaseCells();

        assertThat(rig.world.hasCells()).isTrue();
    }

    @Test
    void indexIsBuiltASliceInEachSendAndMissesNothingThatMovesMeanwhile() {
        spawnTrains(2 * IndexLease.ENTITIES_PER_SEND + 1);
        long indexed = trains.get(500);
        long notYetIndexed = trains.get(2 * IndexLease.ENTITIES_PER_SEND);
        Rig.Viewer ann = rig.join(at(100), false);
        rig.join(at(200), false);
        rig.send();
        rig.set(indexed, new At(100, 1));
        rig.set(notYetIndexed, new At(100, 2));
        rig.log.despawn(trains.get(8));
        rig.log.write(trains.get(9), rig.components.zone, "cave");
        rig.send();

        assertThat(ann.view.entities()).isEmpty();
        assertThat(ann.view.owes(1)).isTrue();

        rig.send();

        assertThat(ann.view.entities())
                .containsExactlyInAnyOrder(trains.get(10), trains.get(11), trains.get(12), indexed, notYetIndexed);
        assertThat(ann.view.owes(3)).isFalse();
    }

    @Test
    void everyOneOfManyStillViewersSeesWhatWalksIn() {
        spawnTrains(500);
        IntStream.range(0, 20).forEach(i -> rig.join(at(100 * i), false));
        rig.send();

        // Against id order, which the notes of what moved must put right.
        IntStream.range(0, 20).forEach(i -> rig.set(trains.get(499 - 10 * i), new At(100 * i, 0)));
        rig.send();

        IntStream.range(0, 20)
                .forEach(i -> assertThat(rig.viewers.get(i).view.shows(new Entity(trains.get(499 - 10 * i))))
                        .isTrue());
    }
}
