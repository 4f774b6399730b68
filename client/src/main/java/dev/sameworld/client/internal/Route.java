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

    /** The same way, where its address is known to be a game's and not a room's. */
    default Route toGame() {
        return this;
    }

    static Route toUrl(String url) {
        URI address = UrlPump.parse(url);
        return new Route() {
            @Override
            public Pump open(@Nullable Transport transport) {
                return new UrlPump(transport, address, false);
            }

            @Override
            public Route toGame() {
                return transport -> new UrlPump(transport, address, true);
            }
        };
    }
}
