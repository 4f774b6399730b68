package dev.sameworld.server;

import static dev.sameworld.server.Yard.GAME;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.sameworld.Disconnected;
import dev.sameworld.Disconnected.Reason;
import dev.sameworld.Game;
import dev.sameworld.RoomHandle;
import dev.sameworld.client.Client;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class StartAndStopTest extends LoopbackFixture {
    @Test
    void stopTellsClientsRunsHooksAndEndsItsThreads() throws IOException {
        List<String> happened = new CopyOnWriteArrayList<>();
        Server server = start(GAME.toBuilder()
                .onLeave((tx, player) -> happened.add("leave"))
                .onClose(tx -> tx.async(() -> happened.add("save"), (later, saved) -> {}))
                .build());
        Client remote = join(server);
        Client host = joinOnce(server.joining(GAME, "lobby"));
        connect(server).get("/sameworld/index.js");

        server.close();
        server.close();

        assertThat(happened).containsExactly("leave", "leave", "save");
        assertThat(serverThreads()).isEmpty();
        assertThat(awaitEnd(remote)).isEqualTo(Reason.SERVER_STOPPED);
        assertThat(awaitEnd(host)).isEqualTo(Reason.SERVER_STOPPED);
        assertThatIllegalStateException().isThrownBy(() -> server.open(GAME, "late"));
    }

    @Test
    void ruleMayStopTheServer() {
        Server server = start(GAME);
        Client ann = join(server);

        inRoom(server, tx -> server.close());

        assertThat(awaitEnd(ann)).isEqualTo(Reason.SERVER_STOPPED);
    }

    @Test
    void ruleThatHangsCannotHoldUpTheStop() throws InterruptedException {
        Server server = start(GAME);
        Client ann = join(server);
        RoomHandle room = server.room(GAME, "lobby").orElseThrow();
        CountDownLatch hanging = new CountDownLatch(1);
        var rule = room.submit(tx -> {
            hanging.countDown();
            return Gate.passes(new CountDownLatch(1));
        });
        hanging.await();

        server.close();

        assertThat(rule.join()).as("it was interrupted").isFalse();
        assertThat(awaitEnd(ann)).isEqualTo(Reason.SERVER_STOPPED);
    }

    @Test
    void stoppedServerRefusesConnectionsAndItsPortIsFreeAgain() {
        Server first = closeLater(Server.of(GAME).port(Ports.reserve()).start());
        join(first);
        first.close();

        assertThatExceptionOfType(Disconnected.class)
                .isThrownBy(() -> join(first))
                .withMessageContaining("nothing is listening");
        assertRoomGoesOn(join(closeLater(Server.of(GAME).port(first.port()).start())));
    }

    @Test
    void portInUseIsOneLineAndLeavesNoThreads() {
        Server first = start(GAME);
        List<Thread> before = serverThreads();

        assertThatExceptionOfType(UncheckedIOException.class)
                .isThrownBy(() -> Server.of(GAME).port(first.port()).start())
                .withMessage("cannot listen on 127.0.0.1 port " + first.port()
                        + ": the port is in use; stop the program that has it, or choose another port");
        assertThat(serverThreads()).isSubsetOf(before);
    }

    @Test
    void badHostIsOneLineAndLeavesNoThreads() {
        assertThatExceptionOfType(UncheckedIOException.class)
                .isThrownBy(() -> Server.of(GAME).host("[oops]").start())
                .withMessageContainingAll("no host named '[oops]'", "127.0.0.1");
        assertThat(serverThreads()).isEmpty();
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "it has no SIGTERM")
    void programWithoutEpollRunsUntilItIsSignalled() throws Exception {
        Process program = Jvm.of(List.of(Jvm.QUICK, "-Dio.netty.transport.noNative=true"), Program.class)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        closeLater(program::destroyForcibly);
        BufferedReader out = program.inputReader(UTF_8);
        String greeting = out.readLine();
        assertThat(greeting).matches("Serving yard at http://127\\.0\\.0\\.1:\\d+/");
        Client ann = joinOnce(Client.joining(GAME, greeting.replaceFirst(".*http", "ws") + "yard/lobby"));

        program.toHandle().destroy();

        assertThat(awaitEnd(ann)).isEqualTo(Reason.SERVER_STOPPED);
        assertThat(out.lines()).containsExactly("closed");
    }

    private static List<Thread> serverThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().matches("sameworld-\\w+-\\d+"))
                .toList();
    }

    static final class Program {
        private Program() {}

        public static void main(String[] args) {
            Game game =
                    GAME.toBuilder().onClose(tx -> System.out.println("closed")).build();
            Server.of(game).port(0).run();
        }
    }
}
