package dev.sameworld.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Disconnected;
import dev.sameworld.Game;
import dev.sameworld.Limits;
import dev.sameworld.client.Client;
import dev.sameworld.client.Joining;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.message.Join;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The one queue in which slow work and logins wait, while all of its threads are held up. */
@Tag("edges")
class SlowWorkEdgesTest extends LoopbackFixture {
    private static final Game GAME = Game.named("idle").build();
    private static final int THREADS = 32;
    private static final int MOST_FOR_A_ROOM = 1024;
    private static final String TOO_BUSY = "the server is too busy to check the credential";

    private final CountDownLatch gate = new CountDownLatch(1);
    private final Semaphore begun = new Semaphore(0);
    private final Semaphore done = new Semaphore(0);
    private final BlockingQueue<Throwable> failures = new LinkedBlockingQueue<>();
    private Server server;
    private int rooms;

    @BeforeEach
    void holdUpEveryThread() throws InterruptedException {
        Duration hour = Duration.ofHours(1);
        server = start(Server.of(GAME)
                .limits(Limits.DEFAULT.withHandshakeTimeout(hour).withIdleTimeout(hour))
                .authenticator((game, credential) -> Optional.empty()));
        startWork(THREADS);
        begun.acquire(THREADS);
    }

    @AfterEach
    void letGo() {
        gate.countDown();
    }

    private boolean work() {
        begun.release();
        return Gate.passes(gate);
    }

    /** Returns once all of it has been handed to the threads. */
    private void startWork(int count) {
        for (int left = count; left > 0; left -= MOST_FOR_A_ROOM) {
            int share = Math.min(left, MOST_FOR_A_ROOM);
            CompletableFuture<Void> handedOver = new CompletableFuture<>();
            server.open(GAME, "room" + rooms++)
                    .submit(tx -> {
                        for (int i = 0; i < share; i++) {
                            tx.async(
                                    this::work,
                                    (later, outcome) ->
                                            outcome.failure().ifPresentOrElse(failures::add, done::release));
                        }
                        tx.afterCommit(() -> handedOver.complete(null));
                        return share;
                    })
                    .join();
            handedOver.join();
        }
    }

    private Joining joining() {
        return Client.joining(GAME, server.url(GAME, "lobby")).timeout(Duration.ofHours(1));
    }

    /** Of two logins, one takes the last place. Returns it. */
    private CompletableFuture<Client> takeTheLastPlace() {
        List<CompletableFuture<Client>> logins =
                List.of(joining().joinAsync(), joining().joinAsync());
        assertThatThrownBy(CompletableFuture.anyOf(logins.get(0), logins.get(1))::join)
                .cause()
                .hasMessage(TOO_BUSY)
                .isInstanceOfSatisfying(
                        Disconnected.class, why -> assertThat(why.reason()).isEqualTo(Disconnected.Reason.UNAVAILABLE));
        return logins.get(logins.get(0).isDone() ? 1 : 0);
    }

    @Test
    void workAndLoginsWaitUpToTheirLimit() throws InterruptedException {
        startWork(65_535);
        CompletableFuture<Client> last = takeTheLastPlace();
        startWork(1);
        assertThat(failures.take()).isInstanceOf(RejectedExecutionException.class);

        gate.countDown();

        assertThat(closeLater(last.join()).connected()).isTrue();
        done.acquire(THREADS + 65_535);
        assertThat(failures).isEmpty();
    }

    /** Their credentials come to twice the heap. */
    @Test
    @Tag("long")
    @Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void loginsOfThoseWhoHaveHungUpFillTheQueueAndNotTheHeap() throws IOException {
        byte[] join = Join.of("a".repeat(8192)).encode(GameDefinition.of(GAME).schema());
        for (int i = 0; i < 65_535; i++) {
            try (RawSocket socket = new RawSocket(server)) {
                socket.upgrade(GAME);
                socket.send(RawSocket.hello());
                socket.send(join);
                socket.send(RawSocket.FINAL | RawSocket.CLOSE, new byte[0]);
                socket.drain();
            }
        }
        CompletableFuture<Client> last = takeTheLastPlace();

        gate.countDown();

        assertThat(closeLater(last.join()).connected()).isTrue();
    }
}
