package dev.sameworld.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Disconnected;
import dev.sameworld.Game;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.message.Redirect;
import dev.sameworld.internal.message.Terms;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Against servers that do nothing but redirect. */
class RedirectTest {
    private static final Game GAME = Game.named("plaza").build();

    private final List<String> dialled = new ArrayList<>();

    private Joining sentTo(String node, String url) {
        Duration wait = Duration.ofSeconds(10);
        return Client.joining(GAME, url).transport((address, listener) -> {
            dialled.add(address.toString());
            listener.onMessage(
                    new Terms(1000, 8, wait, wait, GameDefinition.of(GAME).schema()).encode());
            listener.onMessage(new Redirect(node, "c".repeat(22)).encode());
            return new Transport.Channel() {
                @Override
                public void send(byte[] message) {}

                @Override
                public void close() {}
            };
        });
    }

    private static void assertEndsAs(Joining joining, Disconnected.Reason reason) {
        assertThatThrownBy(joining::join)
                .isInstanceOfSatisfying(
                        Disconnected.class, why -> assertThat(why.reason()).isEqualTo(reason));
    }

    @Test
    void roomAndQueryGoAlongButNotForEver() {
        assertEndsAs(
                sentTo("ws://b:1/two/plaza/", "ws://a/games/plaza/x/y%20z?key=1"), Disconnected.Reason.UNAVAILABLE);

        assertThat(dialled).hasSize(17).last().isEqualTo("ws://b:1/two/plaza/x/y%20z?key=1");
    }

    @Test
    void searchGoesToTheGamesAddress() {
        assertEndsAs(sentTo("ws://b/plaza/", "ws://a/games/plaza").match(Map.of()), Disconnected.Reason.UNAVAILABLE);

        assertThat(dialled).last().isEqualTo("ws://b/plaza/");
    }

    @ParameterizedTest
    @CsvSource({
        "wss://a/plaza/hall, ws://b/plaza/, UNAVAILABLE",
        "ws://a/plaza/hall, ws://user@b/plaza/, MALFORMED",
        "ws://a/plaza/hall, ws://b:99999/plaza/, MALFORMED",
        "ws://a/plaza/hall, file:///plaza/, MALFORMED"
    })
    void credentialIsNotTakenToABadAddress(String url, String node, Disconnected.Reason reason) {
        assertEndsAs(sentTo(node, url), reason);

        assertThat(dialled).containsExactly(url);
    }
}
