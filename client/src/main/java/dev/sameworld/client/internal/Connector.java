package dev.sameworld.client.internal;

import dev.sameworld.Disconnected;
import dev.sameworld.client.Transport;
import dev.sameworld.internal.replica.ClientSession;
import dev.sameworld.internal.replica.Handshake;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Opens a route and sees the handshake through. */
public record Connector(Route route, @Nullable Transport transport, Handshake.Wish wish) {
    public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(10);

    /** Blocks until the first view is whole, and throws {@link Disconnected} if it never is. */
    public SessionClient connect(BooleanSupplier cancelled) {
        Route.Pump pump = route.open(transport);
        Handshake handshake = new Handshake(pump.line(), wish);
        try {
            while (!cancelled.getAsBoolean()) {
                ClientSession session = handshake.poll();
                if (session != null) {
                    return new SessionClient(session, pump);
                }
                pump.pass(SessionClient.LONGEST_WAIT_NANOS);
            }
            throw new CancellationException("the join was cancelled");
        } catch (RuntimeException e) {
            handshake.abandon(new Disconnected(Disconnected.Reason.LEFT, "the player gave up joining"));
            pump.stop();
            throw e;
        }
    }
}
