package dev.sameworld.rails.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Disconnected;
import dev.sameworld.Entity;
import dev.sameworld.client.Client;
import dev.sameworld.examples.rails.network.Draft;
import dev.sameworld.examples.rails.network.Line;
import dev.sameworld.examples.rails.network.Node;
import dev.sameworld.examples.rails.network.References;
import dev.sameworld.examples.rails.tools.Removing;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SessionTest {
    @Test
    void whatWasBuiltAloneIsThereForAFriendWhenItIsHosted(@TempDir Path data) {
        Entity line;
        try (Session alone = Session.alone(data, fraction -> {})) {
            Client client = alone.client();
            line = client.world().entities(Line.class).get(0);
            References references = References.following(client);
            client.await(client.edit(tx -> Draft.commit(tx, references, draft -> Removing.line(draft, line))));
        }

        List<Double> progress = new ArrayList<>();
        try (Session host = Session.host(data, 0, fraction -> {})) {
            int port = host.server().orElseThrow().address().getPort();
            assertThat(host.description()).startsWith("Hosting. Friends join ").endsWith(":" + port);
            try (Session friend = Session.join("127.0.0.1:" + port, progress::add)) {
                Client client = friend.client();
                assertThat(client.world().entities(Line.class)).hasSize(3).doesNotContain(line);
                assertThat(progress).endsWith(1.0);

                // Only the references that the server made anew from the save can tell it that this is in use.
                Entity node = client.world().entities(Node.class).get(0);
                assertThatThrownBy(() -> client.await(client.edit(tx -> tx.despawn(node))))
                        .hasMessage("something else has been built on that");
            }
            assertThatThrownBy(() -> Session.join("ws://127.0.0.1:" + port + "/rails/other", fraction -> {}))
                    .isInstanceOf(Disconnected.class);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "ann.example, ws://ann.example:7470/rails/lobby",
        "' 10.0.0.7:80 ', ws://10.0.0.7:80/rails/lobby",
        "[::1], ws://[::1]:7470/rails/lobby",
        "https://ann.example/games/rails/, wss://ann.example/games/rails/lobby",
        "ws://ann.example:1/rails/yard, ws://ann.example:1/rails/yard"
    })
    void addressMayBeAHostAPageOrARoom(String typed, String url) {
        assertThat(Addresses.roomUrl(typed)).hasToString(url);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "two words", "ftp://ann.example", "ann:port"})
    void whatIsNoAddressIsNamed(String typed) {
        assertThatThrownBy(() -> Addresses.roomUrl(typed))
                .hasMessageStartingWith("\"" + typed + "\" is not an address");
    }
}
