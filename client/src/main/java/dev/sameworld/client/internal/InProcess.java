package dev.sameworld.client.internal;

import dev.sameworld.Disconnected;
import dev.sameworld.internal.replica.Line;
import dev.sameworld.internal.room.Connection;
import dev.sameworld.internal.room.Directory;
import dev.sameworld.internal.room.Peer;

/** Joins a line to a directory in the same process. The bytes and the code are those of any other client. */
public final class InProcess {
    private InProcess() {}

    public static void connect(Line line, Directory directory, String game, String room) {
        Peer client = Peer.of(
                line::receive,
                () -> line.end(new Disconnected(Disconnected.Reason.CONNECTION_LOST, "the room has gone")));
        Connection connection = directory.accept(client, "/" + game + "/" + room);
        line.connect(Peer.of(connection::receive, connection::lost));
    }
}
