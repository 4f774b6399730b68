package dev.sameworld.testkit;

import static dev.sameworld.testkit.Meadow.FAR;
import static dev.sameworld.testkit.Meadow.x;
import static java.time.Duration.ofNanos;

import dev.sameworld.Entity;
import dev.sameworld.GameBuilder;
import dev.sameworld.testkit.Field.Position;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;

/** A room with two distant players who own their avatars. */
abstract class TwoOwners {
    TestRoom room;
    TestClient ann;
    TestClient bob;

    @BeforeEach
    void openTheUsualGame() {
        open(Playground.owners());
    }

    void open(GameBuilder game) {
        room = TestRoom.of(game.build());
        ann = room.join("ann", FAR);
        bob = room.join("bob", FAR);
        room.settle();
    }

    void put(TestClient client, Entity entity, double x) {
        client.write(tx -> tx.set(entity, new Position(x, 0)));
    }

    List<Double> watch(TestClient client, Entity entity, int frames) {
        List<Double> drawn = new ArrayList<>();
        for (int frame = 0; frame < frames; frame++) {
            room.advance(ofNanos(VirtualClient.FRAME_NANOS));
            client.world().find(entity, Position.class).ifPresent(at -> drawn.add(at.x()));
        }
        return drawn;
    }
}
