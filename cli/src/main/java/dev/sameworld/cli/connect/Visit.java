package dev.sameworld.cli.connect;

import dev.sameworld.Disconnected;
import dev.sameworld.cli.terminal.Failure;
import dev.sameworld.client.internal.Connector;
import dev.sameworld.client.internal.Route;
import dev.sameworld.client.internal.SessionClient;
import dev.sameworld.internal.replica.Handshake;
import dev.sameworld.internal.replica.Line;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A stay in a room, from the join to the goodbye. A guest with no name can never come back, and so leaves. A named one
 * drops: the room forgets a player who leaves, but holds the seat of one who drops for its grace period.
 */
final class Visit implements AutoCloseable {
    private final SessionClient client;
    private final Line line;
    private final boolean named;

    /** Throws {@link Disconnected} if the join fails. */
    Visit(Route route, @Nullable CredentialFile file, boolean spectator, Duration timeout) {
        String kept = file == null ? "" : file.read();
        Route.Pump pump = route.open(null);
        this.line = pump.line();
        this.named = file != null;
        this.client = new Connector(transport -> pump, null, new Handshake.Wish(null, kept, spectator, null, timeout))
                .connect(() -> false);
        if (file != null && !client.credential().equals(kept)) {
            keepCredential(file);
        }
    }

    private void keepCredential(CredentialFile file) {
        try {
            file.write(client.credential());
        } catch (Failure failure) {
            client.close();
            throw failure;
        }
    }

    SessionClient client() {
        return client;
    }

    @Override
    public void close() {
        if (named) {
            line.end(new Disconnected(Disconnected.Reason.CONNECTION_LOST, "the player may come back"));
            client.update();
        } else {
            client.close();
        }
    }
}
