package dev.sameworld.testkit;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.sameworld.Disconnected;
import dev.sameworld.Game;
import dev.sameworld.client.Client;
import dev.sameworld.client.internal.Connector;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.replica.Handshake;
import dev.sameworld.internal.room.Peer;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** A client that is sent damaged bytes closes with a reason, and never throws anything else. */
class BadServerTest {
    @Property(tries = 300, seed = "1")
    void damagedMessageEndsInATypedReasonOrInNothing(@ForAll long seed) {
        Random random = new Random(seed);
        Chaos chaos = new Chaos(random);
        Game game = Chaos.game(false, 20);
        TestRoom room = TestRoom.of(game);
        IntStream.range(0, 30).forEach(i -> room.run(chaos::change));
        Wire wire = room.wire("test", Link.PERFECT);
        Peer client = wire.down.farEnd();
        AtomicInteger untilDamage = new AtomicInteger(random.nextInt(8));
        wire.down.leadTo(Peer.of(
                message -> client.send(untilDamage.getAndDecrement() == 0 ? damage(message, random) : message),
                client::close));
        GameDefinition types = random.nextBoolean() ? GameDefinition.of(game) : null;

        Throwable thrown = catchThrowable(() -> {
            Client joined = new Connector(
                            transport -> wire, null, new Handshake.Wish(types, "", false, null, ofSeconds(1)))
                    .connect(() -> untilDamage.get() < -5);
            for (int step = 0; step < 20; step++) {
                IntStream.range(0, 3).forEach(i -> room.run(chaos::change));
                joined.update(ofMillis(50));
            }
        });

        if (thrown != null) {
            assertThat(thrown).isInstanceOfAny(Disconnected.class, CancellationException.class);
        }
    }

    private static byte[] damage(byte[] message, Random random) {
        byte[] damaged =
                Arrays.copyOf(message, random.nextInt(4) == 0 ? random.nextInt(message.length + 2) : message.length);
        if (damaged.length > 0) {
            damaged[random.nextInt(damaged.length)] ^= (byte) (1 << random.nextInt(8));
        }
        return damaged;
    }
}
