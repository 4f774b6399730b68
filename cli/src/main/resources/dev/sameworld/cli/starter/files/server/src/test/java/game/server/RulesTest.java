package game.server;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.sameworld.Entity;
import dev.sameworld.Refusal;
import dev.sameworld.testkit.TestClient;
import dev.sameworld.testkit.TestRoom;
import game.Shared.Collect;
import game.Shared.Gem;
import game.Shared.Position;
import game.Shared.Score;
import org.junit.jupiter.api.Test;

/** A real room and real clients, in virtual time. */
class RulesTest {
    private final TestRoom room = TestRoom.of(Rules.GAME);
    private final TestClient ann = room.join("ann");
    private final TestClient bob = room.join("bob");

    @Test
    void everyoneSeesAGemCollected() {
        Entity gem = gemBesideAnn(10);

        ann.await(ann.send(new Collect(gem)));
        room.settle();

        assertFalse(bob.world().exists(gem));
        assertEquals(new Score(1), bob.world().get(ann.avatar(), Score.class));
    }

    @Test
    void gemOutOfReachIsRefused() {
        Entity gem = gemBesideAnn(Rules.REACH + 1);

        assertThrows(Refusal.class, () -> ann.await(ann.send(new Collect(gem))));
    }

    private Entity gemBesideAnn(double distance) {
        Position at = room.world().get(ann.avatar(), Position.class);
        Entity gem = room.spawn(new Gem(), new Position(at.x() + distance, at.y()));
        room.settle();
        return gem;
    }
}
