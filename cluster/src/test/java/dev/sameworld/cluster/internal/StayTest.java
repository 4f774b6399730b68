package dev.sameworld.cluster.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.ConfigFactory;
import dev.sameworld.cluster.Plot;
import dev.sameworld.server.internal.tls.NodeKeys;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is left when an actor system ends. */
@Tag("long")
class StayTest {
    private static final String STATE_STORE = "pekko.cluster.sharding.state-store-mode";
    private static final Answerer.Desk MUTE = question -> new CompletableFuture<>();

    private final InetSocketAddress self = new InetSocketAddress(
            InetAddress.getLoopbackAddress(), Plot.some(1).get(0).clusterPort());

    @TempDir
    Path folder;

    @AfterEach
    void forgetSettings() {
        System.clearProperty(STATE_STORE);
        ConfigFactory.invalidateCaches();
    }

    private Stay start() throws IOException {
        return new Stay(1, self, "ws://here/", new NodeKeys(Plot.newKey(folder), null), MUTE, shard -> MUTE);
    }

    @Test
    void questionsFailThoughPekkosTimersHaveStopped() throws Exception {
        Stay stay = start();
        CompletionStage<Object> open = stay.askNode(stay.address(), new Message.Sounding(), Duration.ofSeconds(5));

        assertThat(stay.end(Plot.PATIENCE)).isTrue();
        CompletionStage<Object> late = stay.askNode(stay.address(), new Message.Sounding(), Duration.ofSeconds(1));

        assertThat(open).failsWithin(Duration.ofSeconds(30)).withThrowableOfType(ExecutionException.class);
        assertThat(late).failsWithin(Duration.ofSeconds(30)).withThrowableOfType(ExecutionException.class);
    }

    @Test
    void stayThatFailsToStartFreesItsPort() {
        System.setProperty(STATE_STORE, "nonsense");
        ConfigFactory.invalidateCaches();

        assertThatThrownBy(this::start).hasMessageContaining("nonsense");

        Plot.await("the port to be free", () -> {
            try (ServerSocket trial = new ServerSocket(self.getPort(), 1, self.getAddress())) {
                return trial.isBound();
            } catch (IOException taken) {
                return false;
            }
        });
    }
}
