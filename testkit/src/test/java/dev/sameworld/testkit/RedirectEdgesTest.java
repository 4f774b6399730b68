package dev.sameworld.testkit;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Disconnected;
import dev.sameworld.Game;
import dev.sameworld.client.Client;
import dev.sameworld.client.Joining;
import dev.sameworld.client.Transport;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.message.Redirect;
import dev.sameworld.internal.message.Terms;
import dev.sameworld.internal.wire.Close;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How far a client lets itself be sent on. */
@Tag("edges")
class RedirectEdgesTest {
    private static final Game GAME = Game.named("plaza").build();

    @ParameterizedTest
    @CsvSource({"16, the last node has answered", "17, servers keep sending the client to each other"})
    void clientFollowsSixteenRedirectsInARow(int redirects, String outcome) {
        AtomicInteger dialled = new AtomicInteger();
        Joining joining = Client.joining(GAME, "ws://a/plaza/hall").transport((address, listener) -> {
            listener.onMessage(new Terms(
                            1000,
                            8,
                            ofSeconds(10),
                            ofSeconds(10),
                            GameDefinition.of(GAME).schema())
                    .encode());
            listener.onMessage(
                    dialled.incrementAndGet() <= redirects
                            ? new Redirect("ws://b/plaza/", "c".repeat(22)).encode()
                            : Close.encode(
                                    new Disconnected(Disconnected.Reason.REFUSED, "the last node has answered")));
            return new Transport.Channel() {
                @Override
                public void send(byte[] message) {}

                @Override
                public void close() {}
            };
        });

        assertThatThrownBy(joining::join).hasMessageContaining(outcome);
    }
}
