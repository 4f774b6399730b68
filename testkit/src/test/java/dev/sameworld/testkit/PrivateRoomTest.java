package dev.sameworld.testkit;

import static dev.sameworld.testkit.Arena.DUEL;
import static dev.sameworld.testkit.Arena.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.sameworld.Disconnected.Reason;
import dev.sameworld.RoomList;
import dev.sameworld.client.Joining;
import dev.sameworld.testkit.Arena.Go;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PrivateRoomTest {
    private TestRoom room = TestRoom.of(Arena.game().build());

    private TestClient create() {
        return room.lobby().join("ann", Joining::createPrivate);
    }

    private TestClient enter(String player, String code) {
        return room.lobby().join(player, joining -> joining.code(code));
    }

    @Test
    void friendsComeInByTheCodeHoweverTheyTypeIt() {
        TestClient ann = create();
        String code = ann.code().orElseThrow();

        assertThat(code).matches("[A-Z0-9]{4}-[A-Z0-9]{4}");
        assertThat(enter("bob", code).code()).contains(code);
        assertThat(enter("cat", code.toLowerCase(Locale.ROOT).replace("-", "")).room())
                .isEqualTo(ann.room());
        assertThat(enter("dan", " " + code.replace("-", "\u00a0\u2013 ") + "\n").room())
                .isEqualTo(ann.room());
        assertFails(Reason.FULL, () -> enter("eve", code));
        assertThat(room.lobby()
                        .join("eve", joining -> joining.code(code).asSpectator())
                        .room())
                .isEqualTo(ann.room());
    }

    @Test
    void itIsNeverListedOrMatchedEvenForItsOwnPlayers() {
        String name = create().room();
        room.run(tx -> tx.setLocked(true));

        assertThat(room.lobby().listRooms(joining -> {}).rooms())
                .extracting(RoomList.Room::name)
                .containsExactly("test");
        assertThat(room.lobby().join("ann", joining -> joining.match(Map.of())).room())
                .startsWith("match-");
        assertThat(room.lobby().join("bob", Joining::createPrivate).room()).isNotEqualTo(name);
    }

    @Test
    void wrongCodeOrNameFindsNothingAndMakesNothing() {
        String code = create().code().orElseThrow();

        assertFails(Reason.NOT_FOUND, () -> enter("bob", "2222-2222")).hasMessageContaining("no open room");
        assertFails(Reason.NOT_FOUND, () -> enter("bob", "hello")).hasMessageContaining("a code is 8");
        assertFails(
                Reason.NOT_FOUND,
                () -> room.room("private-" + code + "-" + "0".repeat(32)).join("bob"));
        assertThat(room.stage.server().directory.rooms()).hasSize(2);
    }

    @Test
    void travelLeadsOutAndBackAndARoomNamedAfterItIsPrivateToo() {
        TestClient ann = create();
        String home = ann.room();

        ann.await(ann.send(new Go(home + " cellar")));
        room.advanceUntil(() -> !ann.room().equals(home));
        assertThat(room.lobby().listRooms(joining -> {}).total()).isOne();
        assertThat(ann.code()).isEmpty();

        ann.await(ann.send(new Go(home)));
        room.advanceUntil(() -> ann.code().isPresent());
        assertThat(enter("bob", ann.code().orElseThrow()).room()).isEqualTo(home);
    }

    @Test
    void savedOneStaysPrivateThroughACrashAndItsCodeWorksWhileItIsOpen() {
        room = TestRoom.of(
                Arena.game().saved(name -> name.startsWith("private-")).build());
        TestClient ann = create();
        String code = ann.code().orElseThrow();
        ann.cut();
        room.crash();
        room.start();
        assertFails(Reason.NOT_FOUND, () -> enter("bob", code));

        ann.mend();
        room.advanceUntil(ann::connected);

        assertThat(enter("bob", code).room()).isEqualTo(ann.room());
        assertThat(room.lobby().listRooms(joining -> {}).total()).isOne();
    }

    @Test
    void joinTakesOnlyOneWayToFindARoom() {
        assertThatIllegalStateException()
                .isThrownBy(() ->
                        room.lobby().join("ann", joining -> joining.match(DUEL).createPrivate()));
    }
}
