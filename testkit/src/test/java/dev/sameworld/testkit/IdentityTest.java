package dev.sameworld.testkit;

import static dev.sameworld.testkit.Field.turnedAway;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Disconnected;
import dev.sameworld.Game;
import dev.sameworld.Player;
import dev.sameworld.Refusal;
import dev.sameworld.Tx;
import dev.sameworld.internal.game.GameDefinition;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class IdentityTest {
    enum Hero {
        SCOUT,
        SMITH
    }

    record Choice(Hero hero) {}

    @Test
    void guestIsTheSamePlayerInEveryRoomAndAfterARestart() {
        Game game = Realm.game().build();
        TestRoom room = TestRoom.of(game);
        TestClient guest = room.stage.connect("test", Link.PERFECT, Field.guest(GameDefinition.of(game), null));
        TestClient other = room.stage.connect("test", Link.PERFECT, Field.guest(GameDefinition.of(game), null));

        Realm.restart(room);

        assertThat(guest.credential()).matches("[0-9a-f]{48}").isNotEqualTo(other.credential());
        assertThat(room.room("farm").join(guest.credential()).player())
                .isEqualTo(guest.player())
                .isNotEqualTo(other.player());
        assertThat(room.join(guest.credential()).avatar()).isEqualTo(guest.avatar());
        assertThat(Realm.rows(room, "test").values())
                .noneMatch(row -> new String(row.bytes(), StandardCharsets.ISO_8859_1).contains(guest.credential()));
    }

    @Test
    void gamesOwnHookNamesRefusesOrPassesOnAClient() {
        TestRoom room = TestRoom.builder(Realm.game().build())
                .authenticator((game, credential) -> switch (credential.strip()) {
                    case "old token", "new token" -> Optional.of("account 7");
                    case "banned" -> throw new Refusal("this account is banned");
                    case "unlucky" -> throw new IOException("the accounts service is down");
                    default -> Optional.empty();
                })
                .toleratingErrors()
                .open();
        TestClient first = room.join("old token");
        TestClient guest = room.join("nobody");

        assertThat(room.join("new token").player()).isEqualTo(first.player());
        assertThat(room.<String>compute(tx -> tx.identity(first.player()))).isEqualTo("account 7");
        assertThat(room.<String>compute(tx -> tx.identity(guest.player()))).startsWith("guest:");
        assertThat(turnedAway(() -> room.join("banned")))
                .returns(Disconnected.Reason.REFUSED, Disconnected::reason)
                .hasMessage("this account is banned");
        assertThat(turnedAway(() -> room.join("unlucky")).reason()).isEqualTo(Disconnected.Reason.UNAVAILABLE);
    }

    @Test
    void gameChecksTheChosenCharacterAndARefusedLoginLeavesTheFirstAlone() {
        TestRoom room = TestRoom.of(Realm.game()
                .component(Choice.class)
                .onFirstJoin(Choice.class, (tx, player, choice) -> tx.set(tx.avatar(player), choice))
                .onReturn(Choice.class, (tx, player, choice) -> {
                    if (!tx.get(tx.avatar(player), Choice.class).equals(choice)) {
                        throw new Refusal("you chose another hero");
                    }
                })
                .build());
        TestClient ann = room.joinWith("ann", new Choice(Hero.SMITH));

        assertThat(turnedAway(() -> room.joinWith("ann", new Choice(Hero.SCOUT))))
                .hasMessage("you chose another hero");
        assertThat(ann.connected()).isTrue();
        Realm.restart(room);
        room.settle();
        assertThat(ann.connected()).isTrue();
        assertThat(ann.replica().get(ann.avatar(), Choice.class).hero()).isEqualTo(Hero.SMITH);
    }

    @Test
    void loginThatWasReplacedWhileCutOffIsToldSoAndDoesNotFightBack() {
        TestRoom room = TestRoom.of(Realm.game().build());
        TestClient first = room.join("ann");
        first.cut();
        TestClient second = room.join("ann");

        first.mend();
        room.settle();

        assertThat(Field.reasonOf(first)).isEqualTo(Disconnected.Reason.REPLACED);
        assertThat(second.await(second.send(new Realm.Earn(1)))).isEqualTo(new Realm.Purse(1));
    }

    @Test
    void playersAreListedInTheOrderInWhichTheyCame() {
        TestRoom room = TestRoom.of(Realm.game().build());
        List<Player> joined = IntStream.range(0, 8)
                .mapToObj(i -> room.join("player " + i).player())
                .toList();

        Realm.restart(room);

        assertThat(room.compute(Tx::players)).isEqualTo(joined);
    }
}
