package dev.sameworld.client.internal;

import dev.sameworld.Disconnected;
import dev.sameworld.client.Transport;
import dev.sameworld.internal.replica.ClientSession;
import dev.sameworld.internal.replica.Wish;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Opens a route and sees the first join through. */
public record Connector(Route route, @Nullable Transport transport, Wish wish) {
    public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(10);
    public static final Duration DEFAULT_RECONNECT = Duration.ofMinutes(2);

    /** Blocks until the first view is whole, and throws {@link Disconnected} if it never is. */
    public SessionClient connect(BooleanSupplier cancelled) {
        Route.Pump pump = route.open(transport);
        ClientSession session = new ClientSession(pump, wish);
        try {
            while (!cancelled.getAsBoolean()) {
                if (session.join()) {
                    return new SessionClient(session, pump);
                }
                pump.pass(SessionClient.LONGEST_WAIT_NANOS);
            }
            throw new CancellationException("the join was cancelled");
        } catch (RuntimeException e) {
            session.leave();
            pump.stop();
            throw e;
        }
    }
}
