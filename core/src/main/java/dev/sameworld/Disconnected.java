package dev.sameworld;

import java.util.Locale;

/** Why a join failed or a connection ended. The message is fit to show to a player, as text. */
public final class Disconnected extends RuntimeException {
    /** More may be added, so give a switch a default. */
    public enum Reason {
        LEFT,
        KICKED,
        ROOM_ENDED,
        SERVER_STOPPED,
        /** The same player logged in again. */
        REPLACED,
        /** The game turned down the client's version. */
        UPDATE_REQUIRED,
        /** The protocol versions or the schemas do not match. */
        INCOMPATIBLE,
        /** There is no such game, or no such room and the client may not create it. */
        NOT_FOUND,
        FULL,
        /** Too many connections, joins, new rooms or wrong codes have come from the client's address. */
        ADDRESS_LIMIT,
        LOCKED,
        /** One of the game's hooks, or the check of the credential, turned the join down. */
        REFUSED,
        /** The store or the check of the credential is not working just now, memory is short, or a cluster cannot take the client. */
        UNAVAILABLE,
        MALFORMED,
        TOO_LARGE,
        TOO_FAST,
        /** The client left too many events unread. */
        TOO_SLOW,
        TIMED_OUT,
        CONNECTION_LOST,
        /** An error in the closing side's own code, or a save that cannot be opened. */
        FAILED;

        /** The protocol's and the JavaScript client's spelling, such as {@code room-ended}. */
        public String code() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    private final Reason reason;

    public Disconnected(Reason reason, String message) {
        super(message);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
