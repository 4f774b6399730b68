package dev.sameworld.examples.rails;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.EditTx;
import dev.sameworld.Entity;
import dev.sameworld.Refusal;
import dev.sameworld.World;
import dev.sameworld.examples.rails.network.Bend;
import dev.sameworld.examples.rails.network.Building;
import dev.sameworld.examples.rails.network.Draft;
import dev.sameworld.examples.rails.network.Line;
import dev.sameworld.examples.rails.network.Network;
import dev.sameworld.examples.rails.network.Node;
import dev.sameworld.examples.rails.network.Part;
import dev.sameworld.examples.rails.network.Pin;
import dev.sameworld.examples.rails.network.Point;
import dev.sameworld.examples.rails.network.References;
import dev.sameworld.examples.rails.network.Span;
import dev.sameworld.examples.rails.network.Spot;
import dev.sameworld.examples.rails.network.Track;
import dev.sameworld.examples.rails.network.Track.Alongside;
import dev.sameworld.examples.rails.network.Train;
import dev.sameworld.examples.rails.server.RailsRules;
import dev.sameworld.examples.rails.tools.Tape;
import dev.sameworld.examples.rails.traffic.Platforms;
import dev.sameworld.examples.rails.traffic.Rail;
import dev.sameworld.examples.rails.traffic.Site;
import dev.sameworld.testkit.Link;
import dev.sameworld.testkit.TestRoom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** For more seeds than the usual few, run with -Drails.seeds=N. */
class RandomNetworksTest {
    private static final List<Class<?>> BUILT = Stream.<Class<?>>concat(
                    Part.TYPES.stream(), Stream.of(Rail.class, Centreline.class, Site.class, Platforms.class))
            .toList();

    private final TestRoom room = TestRoom.of(RailsRules.EMPTY);
    private final Editor ann = new Editor(room.join("ann"));

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("rails.seeds", Boolean.getBoolean("tests.long") ? 5 : 2));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void noToolLeavesAGapOrADanglingReferenceAndUndoRestoresEverything(long seed) {
        Whims whims = new Whims(seed);
        ann.use(whims::layLine);
        List<Map<String, Object>> history = new ArrayList<>(List.of(built()));
        Set<Whims.Kind> used = new TreeSet<>();
        for (int i = 0; i < 40 || !used.containsAll(Whims.Kind.TAPES); i++) {
            assertThat(i).as("tries, having used %s", used).isLessThan(2000);
            Whims.Kind kind = i < 40
                    ? whims.anyKind()
                    : whims.any(Whims.Kind.TAPES.stream()
                            .filter(tape -> !used.contains(tape))
                            .toList());
            World before = room.world().snapshot();
            if (ann.succeeds(ann.start(whims.tool(ann.client.world(), kind)))
                    && !built().equals(history.get(history.size() - 1))) {
                used.add(kind);
                history.add(built());
                new Audit(room.world()).everything();
                if (Whims.Kind.TAPES.contains(kind) || kind == Whims.Kind.SIGNAL || kind == Whims.Kind.LAY) {
                    assertNothingMoved(before);
                }
            }
        }

        for (int i = history.size() - 2; i >= 0; i--) {
            ann.client.await(ann.client.undo());
            assertThat(built()).isEqualTo(history.get(i));
            new Audit(room.world()).trains();
        }
        for (int i = 1; i < history.size(); i++) {
            ann.client.await(ann.client.redo());
            assertThat(built()).isEqualTo(history.get(i));
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void twoPlayersTapingOneStretchLeaveASoundNetwork(long seed) {
        Whims whims = new Whims(seed);
        Editor bob = new Editor(room.join("bob", Link.delay(Duration.ofMillis(40))));
        int contests = 0;
        for (Whims.Kind first : Whims.Kind.TAPES) {
            ann.use(whims::layLine);
            for (Whims.Kind second : Whims.Kind.TAPES) {
                room.settle();
                Tape tape = tapeForBoth(whims, first, second, bob);
                CompletableFuture<Void> anns = ann.start(draft -> new Whims(1).tape(draft, first, tape));
                CompletableFuture<Void> bobs = bob.start(draft -> new Whims(2).tape(draft, second, tape));
                World annsGuess = ann.client.world().snapshot();
                World bobsGuess = bob.client.world().snapshot();

                assertThat(ann.succeeds(anns)).isTrue();
                if (bob.succeeds(bobs)) {
                    assertNothingMoved(bobsGuess);
                } else {
                    contests++;
                }
                room.settle();
                new Audit(room.world()).everything();
                assertNothingMoved(annsGuess);
                assertThat(Editor.contents(bob.client.world(), Part.TYPES))
                        .isEqualTo(Editor.contents(room.world(), Part.TYPES));
            }
        }
        assertThat(contests).isBetween(1, 15);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void noEditOfRawComponentsGetsPastTheServerUnlessItIsSound(long seed) {
        Whims whims = new Whims(seed);
        ann.use(whims::layLine);
        for (int i = 0; i < 20; i++) {
            ann.succeeds(ann.start(whims.tool(ann.client.world(), whims.any(Whims.Kind.TAPES))));
        }
        int refused = 0;
        for (int i = 0; i < 60; i++) {
            List<Entity> all = ann.client.world().entities();
            Entity victim = whims.any(all);
            Entity one = whims.any(all);
            Entity other = whims.any(all);
            Track track = ann.client.world().get(whims.any(ann.client.world().entities(Track.class)), Track.class);
            Part part = whims.any(List.of(
                    new Node(whims.any(List.of(0.0, 50.0, 1e300)), 0, 1),
                    new Pin(new Spot(one, 0.5), 10),
                    new Building(new Spot(one, 0.5), 30, Building.Style.WORKS),
                    Track.free(track.from(), one, track.bend(), track.fittings()),
                    Track.free(
                            track.from(),
                            track.to(),
                            new Bend(whims.any(List.of(0.0, -1.0, 0.4, 1e300)), 0.3),
                            track.fittings()),
                    Track.child(track.from(), track.to(), new Alongside(new Span(victim, 0, 1), 10), track.fittings()),
                    new Line("Any", 0, List.of(one, other), true),
                    new Train(one, 1)));
            Consumer<EditTx> edit = whims.<Consumer<EditTx>>any(List.of(
                    tx -> tx.despawn(victim),
                    tx -> tx.set(victim, part),
                    tx -> tx.set(victim, part),
                    tx -> tx.spawn(part)));
            if (ann.succeeds(ann.client.edit(edit))) {
                new Audit(room.world()).everything();
            } else {
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(30);
    }

    /** One that each player's tool would accept, were it not for the other. */
    private Tape tapeForBoth(Whims whims, Whims.Kind first, Whims.Kind second, Editor bob) {
        for (int tries = 0; tries < 2000; tries++) {
            try {
                Tape tape = whims.tape(ann.client.world(), ann.network());
                Draft.preview(ann.client.world(), ann.references, draft -> new Whims(1).tape(draft, first, tape));
                Draft.preview(bob.client.world(), bob.references, draft -> new Whims(2).tape(draft, second, tape));
                return tape;
            } catch (Refusal unsuitable) {
                // Try another.
            }
        }
        throw new AssertionError("no stretch suits both " + first + " and " + second);
    }

    /** Each old node and building is where it was, and the middle of each old track is still on a track. */
    private void assertNothingMoved(World before) {
        Audit was = new Audit(before);
        Audit now = new Audit(room.world());
        Stream.concat(before.entities(Node.class).stream(), before.entities(Pin.class).stream())
                .forEach(node ->
                        assertThat(Audit.apart(was.node(node), now.node(node))).isLessThan(1e-6));
        before.each(
                Building.class,
                (entity, building) -> assertThat(Audit.apart(
                                was.building(building),
                                now.building(room.world().get(entity, Building.class))))
                        .isLessThan(1e-6));
        Network network = new Network(room.world(), new References());
        List<Entity> pieces = room.world().entities(Track.class).stream()
                .filter(track ->
                        !before.find(track, Track.class).equals(room.world().find(track, Track.class)))
                .toList();
        before.each(Track.class, (entity, track) -> {
            double[] middle = was.on(entity, 0.4);
            Spot spot = pieces.contains(entity)
                    ? network.nearest(pieces, new Point(middle[0], middle[1])).orElseThrow()
                    : new Spot(entity, 0.4);
            assertThat(Audit.apart(middle, now.on(spot.track(), spot.at()))).isLessThan(1e-3);
        });
    }

    private Map<String, Object> built() {
        return Editor.contents(room.world(), BUILT);
    }
}
