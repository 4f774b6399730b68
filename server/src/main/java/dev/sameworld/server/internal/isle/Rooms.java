package dev.sameworld.server.internal.isle;

import dev.sameworld.internal.wire.Bounds;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Which rooms there are, and how full. Any thread may use it; messages pass through a room's router without it. */
final class Rooms {
    /** Long enough for whoever set a room up to load the game. */
    static final Duration LISTED_WHILE_EMPTY = Duration.ofMinutes(5);

    /** Much longer, as a private room that is forgotten comes back public. */
    static final Duration KEPT_WHILE_EMPTY = Duration.ofDays(1);

    private static final int MAX_LISTED = 5;
    private static final Comparator<Room> FULLEST_THEN_NEWEST = Comparator.<Room>comparingInt(room -> room.players)
            .thenComparingLong(room -> room.serial)
            .reversed();

    record Status(String name, int players, Settings settings) {}

    /** There is no place for a player or a room. */
    static final class Full extends Exception {
        Full(String why) {
            super(why, null, false, false);
        }
    }

    /** A place in a room. It is held from before the upgrade, so two who ask at once cannot both get the last. */
    final class Seat {
        final String roomName;
        final Router router;
        private final Room room;

        private Seat(Room room) {
            this.roomName = room.name;
            this.router = room.router;
            this.room = room;
        }

        /** Call it once. */
        void release() {
            vacate(room);
        }
    }

    private static final class Room {
        final String name;
        final long serial;
        final Router router;
        Settings settings;
        int players;
        long emptySinceNanos;

        Room(String name, long serial, Router router, Settings settings) {
            this.name = name;
            this.serial = serial;
            this.router = router;
            this.settings = settings;
        }

        Status status() {
            return new Status(name, players, settings);
        }
    }

    private final Dialect dialect;
    private final Settings defaults;
    private final int maxRooms;
    private final LongSupplier clockNanos;
    private final Map<String, Room> byName = new HashMap<>();

    /** The one that has been empty longest comes first. */
    private final Set<Room> empty = new LinkedHashSet<>();

    private long opened;

    Rooms(Dialect dialect, int maxRooms, LongSupplier clockNanos) {
        this.dialect = dialect;
        this.defaults = dialect.hasRoomApi() ? Settings.DEFAULT : Settings.UNCAPPED;
        this.maxRooms = maxRooms;
        this.clockNanos = clockNanos;
    }

    synchronized Seat reserve(String name) throws Full {
        Room room = open(name);
        if (room.players >= room.settings.maxPlayers()) {
            throw new Full("the room is full; wait for a player to leave, or choose another");
        }
        room.players++;
        empty.remove(room);
        return new Seat(room);
    }

    private synchronized void vacate(Room room) {
        room.players--;
        restartIfEmpty(room);
    }

    /** A cap below the number of players removes none of them. */
    synchronized Settings configure(String name, UnaryOperator<Settings> change) throws Full {
        Room room = open(name);
        room.settings = change.apply(room.settings);
        restartIfEmpty(room);
        return room.settings;
    }

    /** Asking opens no room. */
    synchronized Status status(String name) {
        Room room = byName.get(name);
        return room == null ? new Status(name, 0, defaults) : room.status();
    }

    synchronized List<Status> listed() {
        long nowNanos = clockNanos.getAsLong();
        return byName.values().stream()
                .filter(room -> room.settings.isPublic() && !emptyFor(room, LISTED_WHILE_EMPTY, nowNanos))
                .sorted(FULLEST_THEN_NEWEST)
                .limit(MAX_LISTED)
                .map(Room::status)
                .toList();
    }

    synchronized void sweep() {
        long nowNanos = clockNanos.getAsLong();
        for (Room room; (room = longestEmpty()) != null && emptyFor(room, KEPT_WHILE_EMPTY, nowNanos); ) {
            forget(room);
        }
    }

    private Room open(String name) throws Full {
        Room known = byName.get(name);
        if (known != null) {
            return known;
        }
        if (byName.size() >= maxRooms) {
            // Rooms that nobody is in must not keep players out.
            Room spare = longestEmpty();
            if (spare == null) {
                throw new Full("the relay has no space for another room; join one that is open, or try later"
                        + Bounds.cite("maxRooms", maxRooms));
            }
            forget(spare);
        }
        Room room = new Room(name, opened++, new Router(dialect), defaults);
        byName.put(name, room);
        return room;
    }

    private void restartIfEmpty(Room room) {
        if (room.players == 0) {
            room.emptySinceNanos = clockNanos.getAsLong();
            empty.remove(room);
            empty.add(room);
        }
    }

    private static boolean emptyFor(Room room, Duration time, long nowNanos) {
        return room.players == 0 && nowNanos - room.emptySinceNanos >= time.toNanos();
    }

    private @Nullable Room longestEmpty() {
        return empty.isEmpty() ? null : empty.iterator().next();
    }

    private void forget(Room room) {
        byName.remove(room.name);
        empty.remove(room);
    }
}
