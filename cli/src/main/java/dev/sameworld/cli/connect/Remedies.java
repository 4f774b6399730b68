package dev.sameworld.cli.connect;

import dev.sameworld.Disconnected;
import dev.sameworld.cli.terminal.Failure;

/** What to do about a join that failed or a connection that ended. */
public final class Remedies {
    private Remedies() {}

    public static Failure failure(Disconnected why) {
        return new Failure(why.getMessage() + " (" + why.reason().code() + ")", cure(why.reason()));
    }

    private static String cure(Disconnected.Reason reason) {
        return switch (reason) {
            case CONNECTION_LOST, TIMED_OUT -> "check the address, and that the server is running";
            case SERVER_STOPPED, UNAVAILABLE -> "connect again once it is back";
            case NOT_FOUND -> "check the game and the room in the address";
            case FULL, LOCKED, ROOM_ENDED -> "try another room, or try later";
            case ADDRESS_LIMIT -> "the server can raise its limits for each address, or exempt yours";
            case KICKED, REFUSED -> "ask whoever runs the game";
            case REPLACED -> "give each connection an --as name of its own";
            case UPDATE_REQUIRED, INCOMPATIBLE -> "use the version of sameworld that the server runs";
            case TOO_LARGE, TOO_FAST -> "send less, or raise the server's limits";
            case TOO_SLOW -> "read this command's output as it comes";
            default -> "see the server's log";
        };
    }
}
