package dev.sameworld.server;

import static dev.sameworld.Disconnected.Reason.ADDRESS_LIMIT;
import static dev.sameworld.Disconnected.Reason.REFUSED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.sameworld.Disconnected;
import dev.sameworld.Game;
import dev.sameworld.Limits;
import dev.sameworld.client.Client;
import dev.sameworld.internal.wire.Section;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** The addresses in forwarded headers are from the ranges that are kept for examples. Every socket is on loopback. */
class AdmissionTest extends LoopbackFixture {
    private static final short GOING_AWAY = 1001;
    private static final Limits ONE_EACH = Limits.DEFAULT.withMaxConnectionsPerAddress(1);

    private Server limitingLoopback(Limits limits) {
        return start(Server.of(Yard.GAME).limits(limits).unlimitedAddresses());
    }

    private RawSocket from(Server server, String forwarded) throws IOException {
        return connect(server).withHeader("X-Forwarded-For: " + forwarded);
    }

    private static Disconnected.Reason refusal(RawSocket socket) throws IOException {
        socket.upgrade(Yard.GAME);
        return socket.closeReason();
    }

    @Test
    void pageOfAnotherSiteIsRefusedUnlessItIsListed() throws IOException {
        Server server = start(Server.of(Yard.GAME).allowedOrigins("https://friend.example"));

        assertThat(refusal(connect(server).withHeader("Origin: https://other.example")))
                .isEqualTo(REFUSED);
        assertThat(refusal(connect(server)
                        .withHeader("Origin: https://other.example")
                        .withHeader("X-Forwarded-Host: other.example")))
                .isEqualTo(REFUSED);
        connect(server).withHeader("Origin: https://friend.example").join(Yard.GAME);
        connect(server).withHeader("Origin: http://test:5173").join(Yard.GAME);
        assertRoomGoesOn(join(server));
    }

    @Test
    void loopbackHasNoLimitsOfItsOwnByDefault() {
        Server server = start(ONE_EACH.withJoinsPerAddressPerMinute(1).withNewRoomsPerAddressPerMinute(1));

        join(server, "a");

        assertRoomGoesOn(join(server, "b"));
    }

    @Test
    void addressPastItsConnectionsIsToldSoWhateverItClaims() throws IOException {
        Server server = limitingLoopback(ONE_EACH);
        Client first = join(server);

        assertJoinFails(server, ADDRESS_LIMIT);
        assertThat(refusal(from(server, "192.0.2.1"))).isEqualTo(ADDRESS_LIMIT);
        assertThat(connect(server).get("/sameworld/index.js").status()).isEqualTo(429);
        assertThat(connect(server).get("/health").status()).isEqualTo(200);
        assertRoomGoesOn(first);

        first.close();
        while (!served(connect(server))) {
            pause();
        }
    }

    /** Only so many sockets may wait to be turned away, so it closes this one. */
    private static boolean served(RawSocket socket) throws IOException {
        try (socket) {
            return socket.get("/sameworld/index.js").status() == 200;
        }
    }

    @Test
    void clientsOfATrustedProxyAreCountedApart() throws IOException {
        Server server =
                start(Server.of(Yard.GAME).limits(ONE_EACH).unlimitedAddresses().trustedProxies("127.0.0.0/8"));
        RawSocket ann = from(server, "192.0.2.1");
        ann.join(Yard.GAME);
        from(server, "192.0.2.2").join(Yard.GAME);
        from(server, "2001:db8::1").join(Yard.GAME);

        assertThat(refusal(from(server, "192.0.2.9, 192.0.2.1"))).isEqualTo(ADDRESS_LIMIT);
        assertThat(refusal(from(server, "2001:db8::2"))).isEqualTo(ADDRESS_LIMIT);

        ann.close();
        while (!greeted(from(server, "192.0.2.1"))) {
            pause();
        }
    }

    private static boolean greeted(RawSocket socket) throws IOException {
        try (socket) {
            socket.upgrade(Yard.GAME);
            socket.send(RawSocket.hello());
            return socket.nextSection() == Section.SCHEMA;
        }
    }

    @Test
    void proxyThatSaysItIsGoingAwayDropsItsPlayers() throws IOException {
        CompletableFuture<String> first = new CompletableFuture<>();
        Game game = Yard.GAME.toBuilder()
                .onDrop((tx, player) -> first.complete("drop"))
                .onLeave((tx, player) -> first.complete("leave"))
                .build();
        RawSocket proxy = connect(start(game));
        proxy.join(game);

        proxy.send(
                RawSocket.FINAL | RawSocket.CLOSE,
                ByteBuffer.allocate(2).putShort(GOING_AWAY).array());

        assertThat(first.join()).isEqualTo("drop");
    }

    @Test
    void joinsAreLimited() {
        Server server = limitingLoopback(Limits.DEFAULT.withJoinsPerAddressPerMinute(1));
        join(server);

        assertJoinFails(server, ADDRESS_LIMIT);
    }

    @Test
    void newRoomsAreLimitedAndOpenOnesAreNot() {
        Server server = limitingLoopback(Limits.DEFAULT.withNewRoomsPerAddressPerMinute(1));
        join(server, "first");

        assertThatExceptionOfType(Disconnected.class)
                .isThrownBy(() -> join(server, "second"))
                .withMessageContaining("new rooms")
                .extracting(Disconnected::reason)
                .isEqualTo(ADDRESS_LIMIT);
        assertRoomGoesOn(join(server, "first"));
        assertThat(server.rooms(Yard.GAME)).hasSize(1);
    }
}
