package dev.sameworld.server;

import static dev.sameworld.server.Yard.GAME;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.sameworld.Disconnected;
import dev.sameworld.Game;
import dev.sameworld.RoomHandle;
import dev.sameworld.client.Client;
import dev.sameworld.server.Yard.Measure;
import dev.sameworld.server.Yard.Position;
import dev.sameworld.server.Yard.Said;
import dev.sameworld.server.Yard.Say;
import dev.sameworld.server.Yard.Walk;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlayingTest extends LoopbackFixture {
    record Rules(String map) {}

    @Test
    void playersSeeEachOtherMove() {
        Server server = start(GAME);
        Client ann = join(server);
        Client bob = join(server);

        updateUntil(bob, () -> {
            ann.input(new Walk(1));
            ann.update();
            return bob.replica().get(ann.avatar(), Position.class).x() >= 3;
        });

        assertThat(bob.replica().entities(Position.class)).containsExactly(ann.avatar(), bob.avatar());
    }

    @Test
    void commandsBecomeEventsForEveryoneInOrder() {
        Server server = start(GAME);
        Client ann = join(server);
        Client bob = join(server);
        List<String> heard = new ArrayList<>();
        bob.onEvent(Said.class, said -> heard.add(said.text()));

        ann.await(CompletableFuture.allOf(ann.send(new Say("one")), ann.send(new Say("two"))));
        updateUntil(bob, () -> heard.size() == 2);

        assertThat(heard).containsExactly("one", "two");
    }

    @Test
    void commandLargerThanAMessageArrivesWhole() {
        Client ann = join(start(GAME));

        assertThat(ann.await(ann.send(new Measure(noise(100_000))))).isEqualTo(100_000);
    }

    @Test
    void listenServersOwnPlayerPlaysBesideARemoteOne() {
        Server server = start(GAME);
        Client host = closeLater(server.joining(GAME, "a room").join());
        Client guest = join(server, "a room");
        List<Said> heard = new ArrayList<>();
        guest.onEvent(Said.class, heard::add);

        host.await(host.send(new Say("welcome")));
        updateUntil(guest, () -> !heard.isEmpty());

        assertThat(heard).containsExactly(new Said("welcome"));
        assertThat(host.replica().entities(Position.class)).containsExactly(host.avatar(), guest.avatar());
    }

    @Test
    void asynchronousJoinHandsOverAWorkingClient() {
        String url = start(GAME).url(GAME, "lobby");

        assertRoomGoesOn(closeLater(Client.joining(GAME, url).joinAsync().join()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"two words", "1+1=2?", "50% #1", "a/../b", "größe 世界 🎲"})
    void roomsNameSurvivesItsUrl(String name) {
        Server server = start(GAME);

        join(server, name);

        assertThat(server.rooms(GAME)).extracting(RoomHandle::name).containsExactly(name);
    }

    @Test
    void operatorOpensRoomsThatClientsMayNotCreate() {
        Game game = GAME.toBuilder()
                .mayCreate(request -> false)
                .onCreate(Rules.class, (tx, rules) -> tx.setMetadata("map", rules.map()))
                .build();
        Game other = Game.named("other").build();
        Server server = start(Server.of(game, other));
        RoomHandle room = server.open(game, "arena", new Rules("dunes"));

        closeLater(Client.join(game, server.url(game, "arena")));

        assertThat(room.metadata()).containsEntry("map", "dunes");
        assertThat(server.room(game, "arena")).containsSame(room);
        assertThat(server.rooms(other)).isEmpty();
        assertThatExceptionOfType(Disconnected.class)
                .isThrownBy(() -> Client.join(game, server.url(game, "elsewhere")))
                .extracting(Disconnected::reason)
                .isEqualTo(Disconnected.Reason.NOT_FOUND);
    }

    @Test
    void gameThatIsNotHostedIsNamed() {
        Server server = start(GAME);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> server.url(Game.named("chess").build(), "lobby"))
                .withMessageContainingAll("chess", "yard");
    }

    @Test
    void kickedPlayerHearsTheLastEventAndThenWhy() {
        Server server = start(GAME);
        Client ann = join(server);
        List<Said> heard = new ArrayList<>();
        ann.onEvent(Said.class, heard::add);

        inRoom(server, tx -> {
            tx.emit(new Said("goodbye"));
            tx.kick(ann.player(), "rude");
        });

        assertThat(awaitEnd(ann)).isEqualTo(Disconnected.Reason.KICKED);
        assertThat(heard).containsExactly(new Said("goodbye"));
    }

    @Test
    void leavingSkipsTheGracePeriod() {
        Server server = start(GAME);
        Client ann = join(server);
        Client bob = join(server);

        ann.close();
        updateUntil(bob, () -> !bob.replica().exists(ann.avatar()));

        assertThat(bob.replica().entities(Position.class)).containsExactly(bob.avatar());
    }
}
