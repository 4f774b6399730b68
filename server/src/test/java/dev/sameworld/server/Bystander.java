package dev.sameworld.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.client.Client;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/** A player who always has a command under way, on a thread of their own. */
final class Bystander implements AutoCloseable {
    private final AtomicLong answers = new AtomicLong();
    private volatile long tick;
    private volatile Throwable trouble;
    private volatile boolean closed;

    Bystander(Client client) {
        Thread thread = new Thread(() -> {
            try (client) {
                while (!closed) {
                    client.await(client.send(new Fort.Knock(), Duration.ofMinutes(1)));
                    tick = client.replica().singleton(Fort.Clock.class).tick();
                    answers.incrementAndGet();
                }
            } catch (RuntimeException e) {
                trouble = client.disconnection().isPresent()
                        ? client.disconnection().get()
                        : e;
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    long tick() {
        return tick;
    }

    long answers() {
        return answers.get();
    }

    void assertPlaysOn() throws InterruptedException {
        for (long enough = answers() + 2; answers() < enough; Thread.sleep(10)) {
            assertThat(trouble).isNull();
        }
    }

    @Override
    public void close() {
        closed = true;
    }
}
