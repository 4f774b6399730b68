package dev.sameworld.bench.versus;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.bench.measure.AnsweringProcess;
import dev.sameworld.bench.workload.Workload;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@EnabledOnOs(OS.LINUX)
class LostClientTest {
    @Test
    void runFailsRatherThanWaitForAServerThatWillNeverHold() throws IOException {
        AnsweringProcess waitingForClients = Processes.java(FloorServer.class, List.of(), Scenario.CROWD.name());
        try (ServerSocket hangsUp = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Side side = new Side("test", Scenario.CROWD, waitingForClients) {
                    @Override
                    void connect(int port) throws IOException {
                        swarm.listen(hangsUp.getLocalPort());
                        hangsUp.accept().close();
                    }

                    @Override
                    int lightClients() {
                        return 1;
                    }

                    @Override
                    Optional<String> fault(Workload truth) {
                        return Optional.empty();
                    }
                }) {
            assertThatThrownBy(() -> side.warmUp(1)).hasMessageContaining("a light client was lost");
        }
    }
}
