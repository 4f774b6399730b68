package dev.sameworld.client.internal;

import dev.sameworld.Disconnected;
import dev.sameworld.client.Transport;
import dev.sameworld.internal.replica.Line;
import dev.sameworld.internal.room.Peer;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A way to reach a room. */
@FunctionalInterface
public interface Route {
    /** An open line, and how to wait on it. */
    interface Pump {
        Line line();

        /** Lets up to this much time pass, and returns sooner if a message comes. With 0 it does not block. */
        void pass(long nanos);

        /** The client has ended. */
        default void stop() {}
    }

    /** The transport is null for the default. */
    Pump open(@Nullable Transport transport);

    static Route toUrl(String url) {
        URI address = parse(url);
        return transport -> over(transport == null ? new JdkTransport() : transport, address);
    }

    private static URI parse(String url) {
        try {
            URI address = new URI(url.replace(" ", "%20"));
            String scheme = String.valueOf(address.getScheme()).toLowerCase(Locale.ROOT);
            if (List.of("ws", "wss").contains(scheme)
                    && address.getHost() != null
                    && address.getPort() <= 0xFFFF
                    && address.getFragment() == null) {
                return new URI(address.toASCIIString());
            }
        } catch (URISyntaxException e) {
            throw notAnAddress(url, e);
        }
        throw notAnAddress(url, null);
    }

    private static IllegalArgumentException notAnAddress(String url, @Nullable Throwable cause) {
        return new IllegalArgumentException(
                "'" + url + "' is not a room's address, which is ws://HOST:PORT/GAME/ROOM", cause);
    }

    private static Pump over(Transport transport, URI address) {
        Line line = new Line(System::nanoTime);
        Transport.Channel channel = transport.open(address, new Transport.Listener() {
            @Override
            public void onMessage(byte[] message) {
                line.receive(message);
            }

            @Override
            public void onClose(Disconnected why) {
                line.end(why);
            }
        });
        line.connect(Peer.of(channel::send, channel::close));
        return new BlockingPump(line);
    }
}
