package dev.sameworld.client.internal;

import dev.sameworld.Disconnected;
import dev.sameworld.internal.replica.Line;
import dev.sameworld.internal.room.Connection;
import dev.sameworld.internal.room.Directory;
import dev.sameworld.internal.room.Peer;
import dev.sameworld.internal.room.RoomAddress;
import org.jspecify.annotations.Nullable;

/** Reaches the rooms of a directory in the same process. The bytes and the code are those of any other client. */
public class InProcess extends BlockingPump {
    private final Directory directory;
    private final RoomAddress first;

    public InProcess(Directory directory, RoomAddress first) {
        this.directory = directory;
        this.first = first;
    }

    @Override
    final void connect(Line line, @Nullable RoomAddress other) {
        Peer client = Peer.of(
                line::receive,
                () -> line.end(new Disconnected(Disconnected.Reason.CONNECTION_LOST, "the room has gone")));
        Connection connection = directory.accept(client, "/" + (other == null ? first : other));
        line.connect(Peer.of(connection::receive, connection::lost));
    }

    @Override
    public final String firstRoom(String game) {
        return first.room();
    }

    @Override
    public final boolean mayRedial() {
        return false;
    }
}
