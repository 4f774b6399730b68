package dev.sameworld;

import java.util.Map;
import java.util.Optional;

/** A client's wish to create a room. */
public interface RoomRequest {
    String roomName();

    /** Stands for the client's credential in every room, and does not reveal it. */
    String identity();

    /** What the room would start with: the filter of a match, and otherwise nothing. */
    Map<String, String> metadata();

    /** The options that the client gave, if any. */
    <T> Optional<T> options(Class<T> type);
}
