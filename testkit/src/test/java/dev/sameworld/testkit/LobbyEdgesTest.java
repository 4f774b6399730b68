package dev.sameworld.testkit;

import static dev.sameworld.testkit.Edge.require;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.RoomList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** The limits on a filter that a client is given, and on the list that comes back. */
@Tag("edges")
class LobbyEdgesTest {
    private static final String COUNTED = "the rest are only counted";
    private static final String SMILE = "\uD83D\uDE42";

    private static void match(Map<String, String> filter) {
        TestRoom.of(Arena.game().build()).lobby().join("ann", joining -> joining.match(filter));
    }

    @TestFactory
    Stream<DynamicTest> filter() {
        return Stream.of(
                Edge.at(
                        "entries",
                        32,
                        "at most 32",
                        count -> match(Arena.names(count).stream().collect(Collectors.toMap(key -> key, key -> "")))),
                Edge.at("a key", 64, "at most 64", length -> match(Map.of(SMILE.repeat(length), ""))),
                Edge.at("a value", 1024, "at most 1024", length -> match(Map.of("key", SMILE.repeat(length)))));
    }

    /** Opens a room with each metadata. Every name has four letters. */
    private static void listAll(List<Map<String, String>> labels) {
        TestRoom first = TestRoom.of(Arena.game().build());
        for (int i = 0; i < labels.size(); i++) {
            Map<String, String> metadata = labels.get(i);
            TestRoom room = i == 0 ? first : first.room("" + (1000 + i));
            room.join("ann");
            room.run(tx -> metadata.forEach(tx::setMetadata));
        }
        first.tick(1);
        RoomList list = first.lobby().listRooms(joining -> {});

        assertThat(list.total()).isEqualTo(labels.size());
        require(
                list.rooms().size() == labels.size(),
                COUNTED + ": " + (list.total() - list.rooms().size()));
    }

    /** For a room of about 16 KiB in a list. It takes 10 bytes without metadata, and each entry 5 besides its value. */
    private static Map<String, String> labelsOfARoomOf(int bytes) {
        int values = bytes - 10 - 16 * 5;
        return IntStream.range(0, 16)
                .boxed()
                .collect(Collectors.toMap(i -> "" + (10 + i), i -> "a".repeat((values + i) / 16)));
    }

    @TestFactory
    Stream<DynamicTest> list() {
        return Stream.of(
                Edge.at("rooms", 100, COUNTED + ": 1", count -> listAll(Collections.nCopies(count, Map.of()))),
                Edge.at(
                        "bytes",
                        256 << 10,
                        COUNTED + ": 1",
                        bytes -> listAll(IntStream.range(0, 16)
                                .mapToObj(i -> labelsOfARoomOf((bytes + i) / 16))
                                .toList())));
    }

    @Test
    void roomWithTheLargestMetadataIsListed() {
        listAll(List.of(IntStream.range(0, 32)
                .boxed()
                .collect(Collectors.toMap(i -> Character.toString(0x1F600 + i).repeat(64), i -> SMILE.repeat(1024)))));
    }
}
