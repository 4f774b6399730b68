package dev.sameworld.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.sameworld.Bytes;
import dev.sameworld.Disconnected;
import dev.sameworld.Game;
import dev.sameworld.Limits;
import dev.sameworld.Tx;
import dev.sameworld.client.Client;
import dev.sameworld.client.Joining;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;

/** Starts servers on free loopback ports, and closes all that a test opened. A condition never met is a timeout. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class LoopbackFixture {
    private final Deque<AutoCloseable> opened = new ArrayDeque<>();

    @AfterEach
    void closeAll() throws Exception {
        while (!opened.isEmpty()) {
            opened.pop().close();
        }
    }

    <T extends AutoCloseable> T closeLater(T resource) {
        opened.push(resource);
        return resource;
    }

    Server start(ServerBuilder builder) {
        return closeLater(builder.port(0).start());
    }

    Server start(Game game) {
        return start(Server.of(game));
    }

    Server start(Limits limits) {
        return start(Server.of(Yard.GAME).limits(limits));
    }

    Client join(Server server) {
        return join(server, "lobby");
    }

    Client join(Server server, String room) {
        return joinOnce(Client.joining(Yard.GAME, server.url(Yard.GAME, room)));
    }

    /** A client that reconnected would hide the drops that these tests look for. */
    Client joinOnce(Joining joining) {
        return closeLater(joining.reconnectFor(Duration.ZERO).join());
    }

    RawSocket connect(Server server) throws IOException {
        return closeLater(new RawSocket(server));
    }

    /** For a server that is full until it lets go of another socket. */
    Client joinOnceThereIsRoom(Server server, Game game) {
        while (true) {
            try {
                return closeLater(Client.join(game, server.url(game, "lobby")));
            } catch (Disconnected notYet) {
                assertThat(notYet.reason())
                        .isIn(
                                Disconnected.Reason.FULL,
                                Disconnected.Reason.CONNECTION_LOST,
                                Disconnected.Reason.TIMED_OUT);
                pause();
            }
        }
    }

    interface Opening {
        void on(RawSocket socket) throws IOException;
    }

    /** A socket that has got through its opening, which on a busy machine may outlast a short {@code handshakeTimeout}. */
    static RawSocket inTime(Callable<RawSocket> connect, Opening opening) throws Exception {
        while (true) {
            RawSocket socket = connect.call();
            try {
                opening.on(socket);
                return socket;
            } catch (IOException turnedAway) {
                socket.close();
                pause();
            }
        }
    }

    /** A process's first ticks load the engine, which on a busy machine can take so long that the watchdog steps in. */
    static void warmUp() {
        try (Server server = Server.of(Yard.GAME).port(0).start();
                Client client = Client.join(Yard.GAME, server.url(Yard.GAME, "lobby"))) {
            assertRoomGoesOn(client);
        }
    }

    static void waitUntil(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            pause();
        }
    }

    /** Between two looks at a condition. It ends a test whose time is up. */
    static void pause() {
        assertThat(Thread.interrupted()).isFalse();
        LockSupport.parkNanos(25_000_000);
    }

    static void assertJoinFails(Server server, Disconnected.Reason reason) {
        assertThatExceptionOfType(Disconnected.class)
                .isThrownBy(() -> Client.join(Yard.GAME, server.url(Yard.GAME, "lobby")))
                .extracting(Disconnected::reason)
                .isEqualTo(reason);
    }

    static void inRoom(Server server, Consumer<Tx> rule) {
        server.room(Yard.GAME, "lobby")
                .orElseThrow()
                .submit(tx -> {
                    rule.accept(tx);
                    return null;
                })
                .join();
    }

    static void updateUntil(Client client, BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            assertThat(client.disconnection()).isEmpty();
            client.update(Duration.ofMillis(10));
        }
    }

    static Disconnected.Reason awaitEnd(Client client) {
        updateUntil(client, () -> !client.connected());
        return client.disconnection().orElseThrow().reason();
    }

    static void assertRoomGoesOn(Client client) {
        assertThat(client.await(client.send(new Yard.Measure(noise(3))))).isEqualTo(3);
    }

    /** Bytes that do not compress. */
    static Bytes noise(int length) {
        byte[] bytes = new byte[length];
        new Random(length).nextBytes(bytes);
        return Bytes.copyOf(bytes);
    }
}
