package dev.sameworld.internal.message;

import dev.sameworld.RoomList;
import dev.sameworld.internal.lobby.Lobby;
import dev.sameworld.internal.lobby.Metadata;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Protocol;
import dev.sameworld.internal.wire.Section;
import java.util.List;
import java.util.Map;

/** The LIST section, and the ROOMS that answers it. */
public record ListRequest(String credential, Map<String, String> filter) {
    /** More than the largest room takes, so that a list always has its first. */
    private static final int MAX_ANSWER_BYTES = 256 << 10;

    public byte[] encode() {
        return Metadata.write(Section.LIST.start().text(credential), filter).toBytes();
    }

    public static ListRequest read(BitReader in) {
        return new ListRequest(in.text(Protocol.MAX_CREDENTIAL_LENGTH), Metadata.read(in));
    }

    public static byte[] encodeAnswer(RoomList list) {
        BitWriter rooms = new BitWriter();
        int count = 0;
        for (RoomList.Room room : list.rooms()) {
            BitWriter one = new BitWriter().text(room.name()).uint(room.players());
            one.uint(room.capacity()).uint(room.spectators()).flag(room.locked());
            if (rooms.byteLength() + Metadata.write(one, room.metadata()).byteLength() > MAX_ANSWER_BYTES) {
                break;
            }
            rooms.raw(one.toBytes());
            count++;
        }
        return Section.ROOMS
                .start()
                .uint(list.total())
                .uint(count)
                .raw(rooms.toBytes())
                .toBytes();
    }

    public static RoomList readAnswer(BitReader in) {
        int total = number(in);
        List<RoomList.Room> rooms = in.list(
                Lobby.MAX_LISTED,
                "a count of rooms",
                () -> new RoomList.Room(
                        in.text(Protocol.MAX_NAME_LENGTH),
                        number(in),
                        number(in),
                        number(in),
                        in.flag(),
                        Metadata.read(in)));
        return new RoomList(List.copyOf(rooms), total);
    }

    private static int number(BitReader in) {
        return (int) in.uint(0, Integer.MAX_VALUE, "a count");
    }
}
