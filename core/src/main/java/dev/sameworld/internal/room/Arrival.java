package dev.sameworld.internal.room;

import java.nio.charset.StandardCharsets;

/** A connection that has asked to join a room. */
record Arrival(Connection connection, String credential, boolean spectator) {
    /** Rooms keep this in place of the credential, so that nothing they hold lets anyone log in. */
    String identity() {
        return Digests.hex(Digests.sha256().digest(credential.getBytes(StandardCharsets.UTF_8)));
    }
}
