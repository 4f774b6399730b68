package dev.sameworld.bench.versus;

import dev.sameworld.bench.workload.Workload;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** A {@link FloorServer}, whose writes are as large as ours were in the window before. */
final class FloorSide extends Side {
    private static final int WARM_UP_BYTES = 100;

    private final Side ours;

    FloorSide(Side ours) throws IOException {
        super("floor", ours.scenario, Processes.java(FloorServer.class, List.of(), ours.scenario.name()));
        this.ours = ours;
    }

    @Override
    void connect(int port) {
        for (int i = 0; i < lightClients(); i++) {
            swarm.listen(port);
        }
    }

    @Override
    int lightClients() {
        return scenario.clients;
    }

    @Override
    int payloadBytes() {
        return ours.measured()
                ? (int) Math.round(ours.figures().latest().bytesPerClientPerSecond() / Workload.TICK_RATE)
                : WARM_UP_BYTES;
    }

    /** Its bytes mean nothing, so there is no view to check. */
    @Override
    Optional<String> fault(Workload truth) {
        return Optional.empty();
    }
}
