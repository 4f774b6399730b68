package dev.sameworld.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Disconnected;
import dev.sameworld.Disconnected.Reason;
import dev.sameworld.Game;
import dev.sameworld.GameBuilder;
import dev.sameworld.RoomList;
import dev.sameworld.client.Joining;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert;

/** A game of small rooms, for the tests of finding one. */
final class Arena {
    record Size(int players) {}

    record Score(int points) {}

    record Go(String room) {}

    static final Map<String, String> DUEL = Map.of("mode", "duel");

    private Arena() {}

    /** A room takes 4 players, unless its options say otherwise. */
    static GameBuilder game() {
        return Game.named("arena")
                .capacity(4, 1)
                .component(Score.class)
                .onCreate(Size.class, (tx, size) -> {
                    tx.require(size.players() >= 0, "that is no size");
                    if (size.players() > 0) {
                        tx.setCapacity(size.players(), 1);
                    }
                })
                .onFirstJoin((tx, player) -> tx.spawnAvatar(player, new Score(0)))
                .onArrive((tx, player, carried) -> {})
                .command(Go.class, (tx, player, go) -> tx.travel(player, go.room(), tx.avatar(player)));
    }

    static void duel(Joining joining) {
        joining.match(DUEL);
    }

    static List<String> names(int count) {
        return IntStream.range(0, count).mapToObj(each -> "player " + each).toList();
    }

    /** The players in each open duel. */
    static List<Integer> sizes(TestRoom room) {
        return room.lobby().listRooms(Arena::duel).rooms().stream()
                .map(RoomList.Room::players)
                .toList();
    }

    static AbstractThrowableAssert<?, ?> assertFails(Reason reason, ThrowableAssert.ThrowingCallable join) {
        return assertThatThrownBy(join)
                .isInstanceOfSatisfying(
                        Disconnected.class,
                        why -> assertThat(why.reason()).as(why.getMessage()).isEqualTo(reason));
    }
}
