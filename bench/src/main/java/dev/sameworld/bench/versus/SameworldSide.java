package dev.sameworld.bench.versus;

import dev.sameworld.bench.measure.AnsweringProcess;
import dev.sameworld.bench.swarm.SameworldSpeaker;
import dev.sameworld.bench.versus.Wanderers.Steer;
import dev.sameworld.bench.workload.Workload;
import dev.sameworld.client.Client;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Our server. Its first client is the Java client, which decodes all that it is sent. */
final class SameworldSide extends Side {
    private static final int FRAME_MILLIS = 16;
    private static final String CAPACITY_HEAP = "-Xmx512m";

    private final Wanderers wanderers;
    private final ScheduledExecutorService frames = Executors.newSingleThreadScheduledExecutor();
    private final CompletableFuture<Client> witness = new CompletableFuture<>();

    SameworldSide(String name, Scenario scenario, @Nullable Path profile) throws IOException {
        super(name, scenario, start(scenario, profile));
        wanderers = new Wanderers(scenario, () -> false);
    }

    private static AnsweringProcess start(Scenario scenario, @Nullable Path profile) throws IOException {
        List<String> options = new ArrayList<>(profile == null ? List.of() : Profile.JVM_OPTIONS);
        if (scenario == Scenario.CAPACITY) {
            options.add(CAPACITY_HEAP);
        }
        return Processes.java(
                SameworldServer.class, options, scenario.name(), profile == null ? "" : profile.toString());
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    void connect(int port) throws InterruptedException {
        String url = "ws://127.0.0.1:" + port + "/" + wanderers.game.name() + "/" + SameworldServer.ROOM;
        Client client = Client.joining(wanderers.game, url)
                .reconnectFor(Duration.ZERO)
                .timeout(Duration.ofMinutes(1))
                .join();
        witness.complete(client);
        frames.scheduleAtFixedRate(() -> frame(client), 0, FRAME_MILLIS, TimeUnit.MILLISECONDS);
        for (int i = 0; i < lightClients(); i++) {
            long phaseNanos = 1_000_000_000L / Wanderers.INPUTS_PER_SECOND * i / lightClients();
            swarm.join(URI.create(url), new SameworldSpeaker(wanderers.game, nanos -> inputAt(nanos + phaseNanos)));
        }
        swarm.awaitJoined();
    }

    private void frame(Client client) {
        Steer input = inputAt(System.nanoTime());
        if (input != null) {
            client.input(input);
        }
        client.update();
    }

    private @Nullable Steer inputAt(long nanos) {
        return scenario == Scenario.CAPACITY ? Steer.at(nanos) : null;
    }

    @Override
    int lightClients() {
        return scenario.clients - 1;
    }

    @Override
    Optional<String> fault(Workload truth) {
        return witness.thenApplyAsync(
                        client -> client.disconnection()
                                .map(why -> "it was disconnected: " + why.getMessage())
                                .or(() -> Sighting.fault(
                                        wanderers.sightings(client.replica()), truth, scenario.seesAll())),
                        frames)
                .join();
    }

    @Override
    void windowOpens() {
        server.ask(SameworldServer.WINDOW_OPENS, Boolean.class).join();
    }

    @Override
    void windowShuts() {
        server.ask(SameworldServer.WINDOW_SHUTS, Boolean.class).join();
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    public void close() {
        witness.thenAcceptAsync(Client::close, frames);
        frames.shutdown();
        super.close();
    }
}
