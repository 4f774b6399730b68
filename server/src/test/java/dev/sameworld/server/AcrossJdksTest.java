package dev.sameworld.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.sameworld.Drift;
import dev.sameworld.client.Client;
import dev.sameworld.client.Simulator;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;

class AcrossJdksTest extends LoopbackFixture {
    @Test
    void hashesAgreeUntilADifferenceIsPlanted() throws IOException {
        OtherJdk other = OtherJdk.find()
                .orElseGet(() -> abort("no JDK of another release is installed; name one in JAVA_HOME_OTHER"));
        Client client = joinOnce(Client.joining(Foundry.GAME, serveOn(other)).timeout(Duration.ofSeconds(40)));
        List<Drift> drifts = new ArrayList<>();
        client.simulator().onDrift(drifts::add);

        client.await(client.send(new Foundry.Start(), Duration.ofSeconds(40)));
        long end = client.replica().step() + (Boolean.getBoolean("tests.long") ? 1000 : 200);
        playUntil(client, () -> client.replica().step() >= end || !drifts.isEmpty());
        assertThat(drifts).isEmpty();
        assertThat(client.simulator().state()).isEqualTo(Simulator.State.IN_STEP);

        client.await(client.send(new Foundry.Plant(), Duration.ofSeconds(40)));
        playUntil(client, () -> !drifts.isEmpty());

        // An audit compares every value, so this also shows that all the others agree.
        assertThat(drifts)
                .extracting(Drift::component, Drift::field, Drift::onClient, Drift::onServer)
                .containsOnly(tuple("Planted", "jdk", "" + Runtime.version().feature(), "" + other.release()));
    }

    private String serveOn(OtherJdk jdk) throws IOException {
        Process server = Jvm.on(jdk.java(), List.of(Jvm.QUICK), Foundry.class)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        closeLater(() -> server.destroyForcibly().waitFor());
        return server.inputReader(UTF_8)
                .lines()
                .filter(line -> line.startsWith("ws://"))
                .findFirst()
                .orElseThrow(() -> new AssertionError("the server did not start on " + jdk));
    }

    private static void playUntil(Client client, BooleanSupplier done) {
        while (!done.getAsBoolean()) {
            assertThat(client.disconnection()).isEmpty();
            client.update(Duration.ofMillis(10));
        }
    }
}
