package dev.sameworld.testkit;

import static dev.sameworld.testkit.Arena.assertFails;
import static dev.sameworld.testkit.Arena.names;
import static dev.sameworld.testkit.Arena.sizes;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Disconnected.Reason;
import dev.sameworld.Refusal;
import dev.sameworld.RoomList;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RoomListTest {
    private TestRoom room = TestRoom.of(Arena.game().build());

    private RoomList all() {
        return room.lobby().listRooms(joining -> {});
    }

    @Test
    void listHasCountsAndMetadataWithJoinableRoomsFirst() {
        String markup = "<b>\"城\"</b>\n";
        TestRoom shut = room.room("shut");
        names(3).forEach(shut::join);
        shut.run(tx -> tx.setLocked(true));
        TestRoom hall = room.room("hall");
        hall.join("ann");
        hall.spectate("bob");
        hall.run(tx -> tx.setMetadata("title", markup));
        room.settle();

        assertThat(all().rooms())
                .containsExactly(
                        new RoomList.Room("hall", 1, 4, 1, false, Map.of("title", markup)),
                        new RoomList.Room("test", 0, 4, 0, false, Map.of()),
                        new RoomList.Room("shut", 3, 4, 0, true, Map.of()));
        assertThat(room.lobby()
                        .listRooms(joining -> joining.match(Map.of("title", markup)))
                        .total())
                .isOne();
    }

    @Test
    void savedRoomIsListedAndMatchedOnlyWhileItIsOpen() {
        room = TestRoom.of(Arena.game().saved().build());
        TestClient ann = room.lobby().join("ann", Arena::duel);
        ann.close();
        room.advance(ofMinutes(1));
        assertThat(sizes(room)).isEmpty();

        room.room(ann.room()).join("ann");

        assertThat(room.lobby().join("bob", Arena::duel).room()).isEqualTo(ann.room());
    }

    @Test
    void authenticatorGuardsListsAndSearches() {
        room = TestRoom.builder(Arena.game().build())
                .authenticator((game, credential) -> {
                    throw new Refusal("members only");
                })
                .open();

        assertFails(Reason.REFUSED, this::all);
        assertFails(Reason.REFUSED, () -> room.lobby().join("ann", Arena::duel));
    }
}
