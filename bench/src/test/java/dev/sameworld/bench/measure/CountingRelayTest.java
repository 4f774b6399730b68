package dev.sameworld.bench.measure;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.ServerSocket;
import java.net.Socket;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class CountingRelayTest {
    @Test
    void countsWhatTheServerWroteAndNothingOfTheClients() throws Exception {
        try (ServerSocket listener = new ServerSocket(0, 1, CountingRelay.HOST);
                CountingRelay relay = new CountingRelay(listener.getLocalPort());
                Socket client = new Socket(CountingRelay.HOST, relay.port());
                Socket server = listener.accept()) {
            client.getOutputStream().write(new byte[7]);
            assertThat(server.getInputStream().readNBytes(7)).hasSize(7);
            server.getOutputStream().write(new byte[20_000]);
            server.shutdownOutput();

            assertThat(client.getInputStream().readAllBytes()).hasSize(20_000);
            assertThat(relay.serverBytes()).isEqualTo(20_000);
        }
    }
}
