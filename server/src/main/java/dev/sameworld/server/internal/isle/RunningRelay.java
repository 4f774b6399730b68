package dev.sameworld.server.internal.isle;

import dev.sameworld.Limits;
import dev.sameworld.server.internal.RunningService;
import java.net.URI;

/** A relay that is listening. It has no threads but the network's. */
public final class RunningRelay extends RunningService {
    public RunningRelay(String host, int port, Dialect dialect, Limits limits) {
        super(host, port, limits, threads -> new RelayService(dialect, limits));
    }

    /** What a client is given as its relay. */
    public URI address() {
        return URI.create("ws://" + network.address().getRawAuthority());
    }
}
