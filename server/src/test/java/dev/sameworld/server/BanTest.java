package dev.sameworld.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Disconnected.Reason;
import dev.sameworld.client.Client;
import dev.sameworld.client.Joining;
import dev.sameworld.server.internal.store.Access;
import dev.sameworld.server.internal.store.Ban;
import dev.sameworld.server.internal.store.Location;
import dev.sameworld.server.internal.store.SqlStore;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Here a player's identity is whatever they say it is. */
class BanTest extends AdminFixture {
    @BeforeEach
    void serveAGameThatSavesNothing() {
        serve(Yard.GAME, builder -> builder.authenticator((game, credential) -> Optional.of(credential)));
    }

    private Joining atTheGame(String identity) {
        return server.joining(game).credential(identity);
    }

    private Client enterAs(String identity) {
        return joinOnce(Client.joining(game, server.url(game, "lobby")).credential(identity));
    }

    @Test
    void bannedPlayerCanNeitherListNorBeMatchedNorUseACode() {
        String code = joinOnce(atTheGame("ann").createPrivate()).code().orElseThrow();

        call("PUT", "/api/bans/eve", "").json();

        assertThatThrownBy(() -> atTheGame("eve").listRooms()).hasMessage("you are banned");
        assertThatThrownBy(() -> joinOnce(atTheGame("eve").match(Map.of()))).hasMessage("you are banned");
        assertThatThrownBy(() -> joinOnce(atTheGame("eve").code(code))).hasMessage("you are banned");
        assertThatThrownBy(() -> joinOnce(atTheGame("eve").createPrivate())).hasMessage("you are banned");
    }

    @Test
    void identityThatLooksLikeAnAddressIsBannedAlone() {
        for (String identity : List.of("address:0.0.0.0/0", "address:nowhere")) {
            Client eve = enterAs(identity);

            post("/api/rooms/" + game.name() + "/lobby/players/" + eve.player().id() + "/ban", "")
                    .json();

            assertEnds(eve, Reason.KICKED, "you are banned");
            assertThatThrownBy(() -> enterAs(identity)).hasMessage("you are banned");
            assertThat(enterAs("ann").connected()).isTrue();
        }
    }

    @Test
    void addressWithoutItsPrefixIsNotTakenForAnIdentity() {
        call("PUT", "/api/bans/2001:db8::1", "").isError(400, "write address:2001:db8::1");
        call("PUT", "/api/bans/10.0.0.0%2F8", "").isError(400, "write address:10.0.0.0/8");
    }

    @Test
    void storeThatAnotherServerMakesLaterIsRead() {
        try (SqlStore other = Location.ofFolder(data).open(Access.WRITE)) {
            other.ban(List.of(new Ban("eve", "", 1, 0), new Ban("mal", "", 1, 0)), 1);
        }

        call("DELETE", "/api/bans/mal", "").json();

        assertThatThrownBy(() -> enterAs("eve")).hasMessage("you are banned");
    }
}
