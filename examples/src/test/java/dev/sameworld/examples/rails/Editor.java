package dev.sameworld.examples.rails;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Entity;
import dev.sameworld.Refusal;
import dev.sameworld.World;
import dev.sameworld.examples.rails.network.Draft;
import dev.sameworld.examples.rails.network.Network;
import dev.sameworld.examples.rails.network.Node;
import dev.sameworld.examples.rails.network.Point;
import dev.sameworld.examples.rails.network.References;
import dev.sameworld.examples.rails.network.Spot;
import dev.sameworld.examples.rails.network.Track;
import dev.sameworld.examples.rails.tools.Laying;
import dev.sameworld.examples.rails.tools.Tape;
import dev.sameworld.testkit.TestClient;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** A player who uses the tools as the desktop program does. */
final class Editor {
    final TestClient client;
    final References references;

    Editor(TestClient client) {
        this.client = client;
        this.references = References.following(client);
    }

    CompletableFuture<Void> start(Consumer<Draft> tool) {
        return client.edit(tx -> Draft.commit(tx, references, tool));
    }

    /** Throws the refusal, if there is one. */
    void use(Consumer<Draft> tool) {
        client.await(start(tool));
    }

    boolean succeeds(CompletableFuture<Void> edit) {
        try {
            client.await(edit);
            return true;
        } catch (Refusal refusal) {
            assertThat(refusal.kind()).as(refusal.reason()).isEqualTo(Refusal.Kind.REFUSED);
            return false;
        }
    }

    Network network() {
        return new Network(client.world(), references);
    }

    Spot spot(double x, double y) {
        Network network = network();
        return Tape.snap(
                network,
                network.nearest(client.world().entities(Track.class), new Point(x, y))
                        .orElseThrow());
    }

    Tape tape(double x, double y, double toX, double toY) {
        return Tape.between(network(), spot(x, y), spot(toX, toY));
    }

    /** Straight track along y = 0 from x = 0, in pieces of 100 m that each run east or west. */
    void layStraight(String directions) {
        use(draft -> {
            Entity last = draft.add(new Node(0, 0, 0));
            for (int i = 0; i < directions.length(); i++) {
                Entity next = draft.add(new Node(100 * (i + 1), 0, 0));
                boolean east = directions.charAt(i) == '>';
                Laying.join(draft, east ? last : next, east ? next : last);
                last = next;
            }
        });
    }

    /** Every component of the given types, by entity. */
    static Map<String, Object> contents(World world, List<? extends Class<?>> types) {
        Map<String, Object> contents = new TreeMap<>();
        types.forEach(type ->
                world.each(type, (entity, value) -> contents.put(entity + " " + type.getSimpleName(), value)));
        return contents;
    }
}
