package dev.sameworld.testkit;

import dev.sameworld.Disconnected;
import dev.sameworld.client.internal.Route;
import dev.sameworld.internal.replica.Line;
import dev.sameworld.internal.room.Connection;
import dev.sameworld.internal.room.Peer;
import java.util.function.LongConsumer;

/** Both directions of one link, from a line to a virtual server. */
final class Wire implements Route.Pump {
    final Pipe up;
    final Pipe down;
    private final Line line;
    private final LongConsumer passTime;

    Wire(VirtualServer server, String path, Link link, LongConsumer passTime) {
        this.line = new Line(server::nanoTime);
        this.passTime = passTime;
        this.up = server.pipe(link);
        this.down = server.pipe(link);
        Connection connection = server.directory.accept(down, path);
        up.leadTo(Peer.of(connection::receive, connection::lost));
        down.leadTo(Peer.of(
                line::receive,
                () -> line.end(new Disconnected(Disconnected.Reason.CONNECTION_LOST, "the connection was lost"))));
        line.connect(up);
    }

    @Override
    public Line line() {
        return line;
    }

    @Override
    public void pass(long nanos) {
        if (nanos > 0) {
            passTime.accept(nanos);
        }
    }
}
