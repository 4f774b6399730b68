package dev.sameworld.bench.versus;

import static java.util.Objects.requireNonNull;

import dev.sameworld.bench.measure.AnsweringProcess;
import dev.sameworld.bench.swarm.ColyseusSpeaker;
import dev.sameworld.bench.workload.Workload;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The server in bench/colyseus. Its first client is Colyseus's own SDK, in a process of its own. */
final class ColyseusSide extends Side {
    private volatile @Nullable AnsweringProcess witness;

    ColyseusSide(Scenario scenario) throws IOException {
        super("colyseus", scenario, Processes.node("server.js", scenario.title()));
    }

    String nodeVersion() {
        return server.ask("version", String.class).join();
    }

    @Override
    void connect(int port) throws IOException, InterruptedException {
        witness = Processes.node("witness.js", Integer.toString(port));
        for (int i = 0; i < lightClients(); i++) {
            swarm.join(ColyseusSpeaker.reserveSeat(port, "wanderers"), new ColyseusSpeaker());
        }
        swarm.awaitJoined();
    }

    @Override
    int lightClients() {
        return scenario.clients - 1;
    }

    @Override
    Optional<String> fault(Workload truth) {
        return Sighting.fault(
                List.of(requireNonNull(witness).ask("view", Sighting[].class).join()), truth, scenario.seesAll());
    }

    @Override
    public void close() {
        AnsweringProcess client = witness;
        if (client != null) {
            client.close();
        }
        super.close();
    }
}
