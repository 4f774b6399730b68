package dev.sameworld.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.sameworld.Disconnected;
import dev.sameworld.Game;
import dev.sameworld.GameBuilder;
import dev.sameworld.Player;
import dev.sameworld.client.Client;
import java.io.UncheckedIOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A server with a real store and a real login. */
class SavingTest extends LoopbackFixture {
    record Score(int points) {}

    record Add(int points) {}

    static final class Later {
        record Score(int points, int best) {}

        private Later() {}
    }

    static final class Misfit {
        record Score(List<String> points) {}

        private Misfit() {}
    }

    private static final Game GAME = tally().singleton(new Score(0))
            .command(
                    Add.class,
                    (tx, player, add) ->
                            tx.setSingleton(new Score(tx.singleton(Score.class).points() + add.points())))
            .build();

    @TempDir
    Path data;

    private static GameBuilder tally() {
        return Game.named("tally").saved();
    }

    private Client enter(Server server) {
        return closeLater(Client.join(GAME, server.url(GAME, "lobby")));
    }

    @Test
    void restartKeepsTheRoom() {
        Server first = start(Server.of(GAME).data(data));
        Client ann = enter(first);
        ann.await(ann.send(new Add(3)));
        assertThatThrownBy(() -> start(Server.of(GAME).data(data)))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageStartingWith("another server is using");
        first.close();

        assertThat(data.toFile().list()).containsExactlyInAnyOrder("saves.db", "saves.db.lock");
        assertThat(enter(start(Server.of(GAME).data(data))).world().singleton(Score.class))
                .isEqualTo(new Score(3));
    }

    @Test
    void gameThatSavesNothingMakesNoFolder() {
        assertRoomGoesOn(join(start(Server.of(Yard.GAME).data(data.resolve("unused")))));

        assertThat(data).isEmptyDirectory();
    }

    @Test
    void failedStartLetsGoOfTheStore() {
        int taken = start(Yard.GAME).port();

        assertThatThrownBy(() -> Server.of(GAME).data(data).port(taken).start()).hasMessageContaining("in use");
        assertThat(enter(start(Server.of(GAME).data(data))).connected()).isTrue();
    }

    @Test
    void dryRunTellsChangesAndFailuresBesideARunningServer() {
        Client ann = enter(start(Server.of(GAME).data(data)));
        ann.await(ann.send(new Add(3)));

        assertThat(Server.of(GAME).data(data).dryRun()).isEmpty();
        assertThat(Server.of(tally().singleton(new Later.Score(0, 0)).build())
                        .data(data)
                        .dryRun())
                .singleElement()
                .asString()
                .startsWith("tally/lobby: Score.best is new");
        assertThat(Server.of(tally().singleton(new Misfit.Score(List.of())).build())
                        .data(data)
                        .dryRun())
                .singleElement()
                .asString()
                .startsWith("tally/lobby: would not open: ")
                .contains("points");

        ann.await(ann.send(new Add(1)));
        assertThat(ann.world().singleton(Score.class)).isEqualTo(new Score(4));
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void healthShowsAFailingStoreUntilItRecovers() throws Exception {
        Server server = start(Server.of(GAME).data(data));
        Client ann = enter(server);

        Files.move(data.resolve("saves.db"), data.resolve("away"));
        CompletableFuture<Void> waiting = ann.send(new Add(1));
        assertThat(awaitHealth(server, ann, 503)).contains("the save file is gone");
        assertThat(waiting).isNotCompleted();

        Files.move(data.resolve("away"), data.resolve("saves.db"));
        assertThat(awaitHealth(server, ann, 200)).isEqualTo("ok\n");
        ann.await(ann.send(new Add(1)));
    }

    private static String awaitHealth(Server server, Client client, int status) throws Exception {
        HttpClient http =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        while (true) {
            client.update(Duration.ofMillis(20));
            HttpResponse<String> health = http.send(
                    HttpRequest.newBuilder(server.address().resolve("health")).build(),
                    HttpResponse.BodyHandlers.ofString());
            if (health.statusCode() == status) {
                return health.body();
            }
        }
    }

    @Test
    void twoTokensOfOneSubjectAreOnePlayer() throws Exception {
        byte[] secret = new byte[32];
        Server server = start(
                Server.of(Yard.GAME).authenticator(Jwt.of("issuer", "yard").secret(secret)));
        List<Player> players = new ArrayList<>();
        for (String room : List.of("lobby", "cave")) {
            SignedJWT token = new SignedJWT(
                    new JWSHeader(JWSAlgorithm.HS256),
                    JWTClaimsSet.parse(Map.of(
                            "iss",
                            "issuer",
                            "aud",
                            "yard",
                            "sub",
                            "ann",
                            "jti",
                            room,
                            "exp",
                            Instant.now().getEpochSecond() + 600)));
            token.sign(new MACSigner(secret));
            players.add(closeLater(server.joining(Yard.GAME, room)
                            .credential(token.serialize())
                            .join())
                    .player());
        }

        assertThat(players.get(0)).isEqualTo(players.get(1));
        assertJoinFails(server, Disconnected.Reason.REFUSED);
    }
}
