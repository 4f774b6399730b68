package dev.sameworld.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Disconnected;
import dev.sameworld.Disconnected.Reason;
import dev.sameworld.Game;
import dev.sameworld.Limits;
import dev.sameworld.RoomHandle;
import dev.sameworld.RoomList;
import dev.sameworld.client.Client;
import dev.sameworld.client.Joining;
import dev.sameworld.client.Transport;
import dev.sameworld.client.internal.JdkTransport;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert;
import org.junit.jupiter.api.Test;

/** Finding a game over sockets, and on several threads. */
class FindingTest extends LoopbackFixture {
    private static final Game GAME = Yard.GAME.toBuilder().capacity(4, 0).build();
    private static final Map<String, String> DUEL = Map.of("mode", "duel");

    private static Joining at(Server server) {
        return Client.joining(GAME, "ws://127.0.0.1:" + server.port() + "/" + GAME.name());
    }

    private Server limited(Limits limits) {
        return start(Server.of(GAME).limits(limits).unlimitedAddresses());
    }

    private static void assertFails(Reason reason, String words, ThrowableAssert.ThrowingCallable call) {
        assertThatThrownBy(call)
                .hasMessageContaining(words)
                .isInstanceOfSatisfying(
                        Disconnected.class, why -> assertThat(why.reason()).isEqualTo(reason));
    }

    @Test
    void rushOnManyThreadsFillsEachRoomExactly() {
        Server server = start(Server.of(GAME).authenticator((game, credential) -> Optional.empty()));

        List<CompletableFuture<Client>> joins = Stream.generate(
                        () -> at(server).match(DUEL).joinAsync())
                .limit(24)
                .toList();
        joins.forEach(join -> closeLater(join.join()));

        assertThat(server.rooms(GAME))
                .extracting(room -> room.submit(tx -> tx.players().size()).join())
                .containsExactly(4, 4, 4, 4, 4, 4);
        RoomList listed = server.joining(GAME).listRoomsAsync().join();
        assertThat(listed.rooms())
                .extracting(RoomList.Room::name)
                .containsExactlyInAnyOrderElementsOf(
                        server.rooms(GAME).stream().map(RoomHandle::name).toList());
    }

    @Test
    void everythingGoesThroughTheTransportAndKeepsAPathPrefix() {
        Server server = start(GAME);
        String prefix = "/games/" + GAME.name();
        String game = "ws://proxy.invalid" + prefix + "/" + GAME.name();
        List<String> asked = new CopyOnWriteArrayList<>();
        List<Transport.Channel> opened = new CopyOnWriteArrayList<>();
        Transport proxy = (url, listener) -> {
            asked.add(url.toString());
            String path = url.getRawPath().substring(prefix.length());
            opened.add(new JdkTransport().open(URI.create("ws://127.0.0.1:" + server.port() + path), listener));
            return opened.get(opened.size() - 1);
        };

        Client ann = closeLater(
                Client.joining(GAME, game).transport(proxy).createPrivate().join());
        opened.get(0).close();
        updateUntil(ann, () -> asked.size() == 2 && ann.connected());

        assertThat(Client.joining(GAME, game).transport(proxy).listRooms().total())
                .isZero();
        assertThat(asked).containsExactly(game, game + "/" + ann.room(), game);
    }

    @Test
    void addressThatGuessesCodesLearnsNothingMoreButItsPlayersStillComeBack() {
        Server server = start(Server.of(GAME).limits(Limits.DEFAULT.withWrongCodesPerAddressPerMinute(1)));
        Client ann = joinOnce(at(server).createPrivate());
        String code = ann.code().orElseThrow();
        joinOnce(at(server).code(code));
        joinOnce(at(server).code(code));

        assertFails(Reason.NOT_FOUND, "no open room", at(server).code("2222-2222")::join);
        assertFails(Reason.ADDRESS_LIMIT, "wrong codes", at(server).code("2222-2223")::join);
        assertFails(Reason.ADDRESS_LIMIT, "wrong codes", at(server).code(code)::join);
        assertThat(joinOnce(Client.joining(GAME, server.url(GAME, ann.room())).credential(ann.credential()))
                        .player())
                .isEqualTo(ann.player());
    }

    @Test
    void limitsOnAnAddressHoldForListsMatchesAndPrivateRooms() {
        Server fewRooms = limited(Limits.DEFAULT.withNewRoomsPerAddressPerMinute(1));
        joinOnce(at(fewRooms).match(DUEL));
        joinOnce(at(fewRooms).match(DUEL));
        assertFails(Reason.ADDRESS_LIMIT, "new rooms", at(fewRooms).match(Map.of("mode", "race"))::join);
        assertFails(Reason.ADDRESS_LIMIT, "new rooms", at(fewRooms).createPrivate()::join);

        Server fewJoins = limited(Limits.DEFAULT.withJoinsPerAddressPerMinute(1));
        at(fewJoins).listRooms();
        assertFails(Reason.ADDRESS_LIMIT, "joins", at(fewJoins)::listRooms);
        assertFails(Reason.ADDRESS_LIMIT, "joins", at(fewJoins).match(DUEL)::join);
    }

    @Test
    void addressOfTheWrongSortIsExplained() {
        Server server = start(GAME);

        assertFails(Reason.NOT_FOUND, "/GAME/ROOM", at(server)::join);
        assertFails(Reason.NOT_FOUND, "leave the room out", Client.joining(GAME, server.url(GAME, "a"))::listRooms);
    }
}
