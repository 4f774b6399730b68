package dev.sameworld.cluster.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Player;
import dev.sameworld.RoomList;
import dev.sameworld.internal.lobby.Lobby;
import java.io.NotSerializableException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Two nodes and a keeper with no network, but with every message serialised. */
class SharedLobbyTest {
    private final MessageSerializer serializer = new MessageSerializer();
    private final Set<String> reachable = new HashSet<>(Set.of("a", "b"));
    private long nowNanos;
    private LobbyKeeper keeper = newKeeper();
    private final SharedLobby a = new SharedLobby("game", new Bulletin("a", this::ask), this::ask);
    private final SharedLobby b = new SharedLobby("game", new Bulletin("b", this::ask), this::ask);

    private LobbyKeeper newKeeper() {
        return new LobbyKeeper(() -> reachable, () -> nowNanos);
    }

    private CompletionStage<Object> ask(Message question) {
        return keeper.answer((Message) sent(question)).thenApply(this::sent);
    }

    private Object sent(Message message) {
        try {
            return serializer.fromBinary(serializer.toBinary(message), serializer.manifest(message));
        } catch (NotSerializableException e) {
            throw new AssertionError(e);
        }
    }

    @BeforeEach
    void beat() {
        a.bulletin().send();
        b.bulletin().send();
    }

    private static void open(Lobby lobby, String room, Map<String, String> metadata) {
        lobby.publish(new RoomList.Room(room, 0, 1, 0, false, metadata), Set.of());
    }

    private RoomList list() {
        return a.list(Map.of()).toCompletableFuture().join();
    }

    private List<String> listed() {
        return list().rooms().stream().map(RoomList.Room::name).toList();
    }

    private Optional<String> seat(Lobby lobby, long player) {
        Lobby.Seeker seeker = new Lobby.Seeker(new Player(player), Map.of(), Set.of());
        return lobby.promise(seeker).toCompletableFuture().join().map(Lobby.Promise::room);
    }

    @Test
    @Tag("edges")
    void promiseFollowsItsPlayerToAnotherNodeAndLapsesIfNobodyComes() {
        open(b, "duel", Map.of());

        assertThat(seat(a, 1)).contains("duel");
        assertThat(seat(b, 1)).contains("duel");
        assertThat(seat(b, 2)).isEmpty();

        nowNanos += Duration.ofSeconds(15).toNanos() - 1;
        assertThat(seat(b, 2)).isEmpty();
        nowNanos++;
        assertThat(seat(b, 2)).contains("duel");
    }

    @Test
    void roomsGoWithTheirNodeAndComeBackWithIt() {
        open(a, "ours", Map.of());
        open(b, "theirs", Map.of());

        reachable.remove("b");
        beat();
        assertThat(listed()).containsExactly("ours");

        reachable.add("b");
        beat();
        assertThat(listed()).containsExactly("ours", "theirs");
    }

    @Test
    void lateWordFromARoomsOldNodeDoesNotUnlistIt() {
        open(a, "hall", Map.of());
        open(b, "hall", Map.of());

        a.withdraw("hall");

        assertThat(listed()).containsExactly("hall");
    }

    @Test
    void newKeeperAnswersOnlyOnceEveryNodeHasToldItAll() {
        // More than one message holds.
        for (int i = 0; i < 300; i++) {
            open(b, "room-" + i, Map.of("motto", "x".repeat(1000)));
        }

        keeper = newKeeper();
        beat();
        a.bulletin().send();
        assertThat(ask(new Message.Resolve("game", "2222-2222")))
                .isCompletedWithValue(new Message.NotYet("the lobby has not heard from every node"));

        b.bulletin().send();
        assertThat(list().total()).isEqualTo(300);
    }

    @Test
    void manifestNamesNoOtherClass() {
        assertThatThrownBy(() -> serializer.fromBinary(new byte[] {'{', '}'}, "java.util.HashMap"))
                .isInstanceOf(NotSerializableException.class);
    }
}
