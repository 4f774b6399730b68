package dev.sameworld.client.internal;

import dev.sameworld.client.Transport;
import dev.sameworld.internal.replica.Dialer;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/** A way to reach a room. */
@FunctionalInterface
public interface Route {
    /** Opens one client's lines, and waits on them. */
    interface Pump extends Dialer {
        /** Lets up to this much time pass, and returns sooner if a message comes. With 0 it does not block. */
        void pass(long nanos);

        /** The client has ended. */
        default void stop() {}
    }

    /** The transport is null for the default. */
    Pump open(@Nullable Transport transport);

    static Route toUrl(String url) {
        URI address = UrlPump.parse(url);
        return transport -> new UrlPump(transport == null ? new JdkTransport() : transport, address);
    }
}
