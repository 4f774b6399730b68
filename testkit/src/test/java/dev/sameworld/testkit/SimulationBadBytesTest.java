package dev.sameworld.testkit;

import static dev.sameworld.testkit.Field.wireOf;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Limits;
import dev.sameworld.SimulationOptions;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Peer;
import dev.sameworld.testkit.Yard.Loop;
import dev.sameworld.testkit.Yard.Wagon;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** What either side of a simulation can make the other hold or throw. */
class SimulationBadBytesTest {
    private static final Game DIAGNOSED =
            Yard.GAME.toBuilder().simulation(SimulationOptions::diagnosed).build();

    @Test
    void answersForDiagnosisDoNotPileUpBehindANarrowBudget() {
        TestRoom room = TestRoom.builder(DIAGNOSED)
                .limits(Limits.DEFAULT.withClientBytesPerSecond(6000))
                .open();
        List<Integer> cargo = new Random(1).ints(8000).boxed().toList();
        room.spawn(new Wagon(room.spawn(new Loop(99, 9)), Entity.NONE, 0, 0, cargo));
        TestClient ann = room.join("ann");
        long snapshotBytes = ann.bytesReceived();

        for (int i = 0; i < 10; i++) {
            room.advance(ofMillis(550));
            Forger.doubt(
                    ann,
                    Forger.WRITES,
                    new BitWriter().uint(room.world().step()).uint(0).flag(true));
        }
        room.advance(ofSeconds(40));

        assertThat(ann.bytesReceived() - snapshotBytes)
                .as("one answer, which has the wagon before and after")
                .isBetween(snapshotBytes, 3 * snapshotBytes);
    }

    @Test
    void damagedStreamEndsInATypedReasonOrARepair() {
        int ended = 0;
        for (int seed = 0; seed < Integer.getInteger("seeds", 40); seed++) {
            Random random = new Random(seed);
            Game game = seed % 2 == 0
                    ? DIAGNOSED
                    : Yard.GAME.toBuilder()
                            .simulation(SimulationOptions::streamed)
                            .build();
            TestRoom room = Yard.fill(TestRoom.builder(game).toleratingErrors().open(), 4);
            TestClient ann = room.join("ann");
            Entity wagon = room.world().entities(Wagon.class).get(0);
            Peer client = wireOf(ann).down.farEnd();
            wireOf(ann).down.leadTo(Peer.of(message -> client.send(flip(message, random)), client::close));

            ann.simulator().corrupt(wagon, new Wagon(Entity.NONE, Entity.NONE, 0, 0, List.of()));
            for (int tick = 0; tick < 15; tick++) {
                room.spawn(new Loop(tick, 1));
                room.tick(2);
            }

            ended += ann.closed() ? 1 : 0;
        }
        assertThat(ended)
                .as("anything but a typed reason would have been thrown")
                .isPositive();
    }

    private static byte[] flip(byte[] message, Random random) {
        byte[] damaged = message.clone();
        if (damaged.length > 0 && random.nextInt(8) == 0) {
            damaged[random.nextInt(damaged.length)] ^= (byte) (1 << random.nextInt(8));
        }
        return damaged;
    }
}
