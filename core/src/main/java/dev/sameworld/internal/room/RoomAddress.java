package dev.sameworld.internal.room;

import java.util.List;

/** The GAME/ROOM of a room's URL. */
public record RoomAddress(String game, String room) {
    private static final int MAX_ROOM_NAME_LENGTH = 128;

    public RoomAddress {
        // A browser would resolve the dots as a step in the URL's path.
        if (List.of("", ".", "..").contains(room)
                || room.codePointCount(0, room.length()) > MAX_ROOM_NAME_LENGTH
                || room.codePoints().anyMatch(PlainText::isUnprintable)) {
            throw new IllegalArgumentException("a room's name is 1 to " + MAX_ROOM_NAME_LENGTH
                    + " characters, none of them a control character, and is not . or ..");
        }
    }

    /** Takes a URL's path, with its percent escapes decoded. */
    static RoomAddress ofPath(String path) {
        int slash = path.indexOf('/', 1);
        if (!path.startsWith("/") || slash < 0) {
            throw new IllegalArgumentException("a room's address is ws://HOST:PORT/GAME/ROOM");
        }
        return new RoomAddress(path.substring(1, slash), path.substring(slash + 1));
    }

    @Override
    public String toString() {
        return game + "/" + room;
    }
}
