package dev.sameworld.server.internal.net;

import dev.sameworld.internal.room.PlainText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.util.Locale;

/** Where a server was asked to listen, and what to say if it cannot. */
public record Endpoint(String host, InetSocketAddress socketAddress) {
    private static final int MAX_PORT = 0xFFFF;
    private static final String HOST_CURE =
            "use an address of this machine, such as 127.0.0.1, or 0.0.0.0 for every interface";

    public static String checkHost(String nameOrAddress) {
        if (nameOrAddress.isBlank()) {
            throw new IllegalArgumentException("the host is empty; use 127.0.0.1, or 0.0.0.0 for every interface");
        }
        return nameOrAddress;
    }

    public static int checkPort(int number) {
        if (number < 0 || number > MAX_PORT) {
            throw new IllegalArgumentException(
                    "a port is from 1 to " + MAX_PORT + ", or 0 for any free one, not " + number);
        }
        return number;
    }

    public static Endpoint resolve(String host, int port) {
        try {
            return new Endpoint(host, new InetSocketAddress(InetAddress.getByName(checkHost(host)), checkPort(port)));
        } catch (UnknownHostException e) {
            throw new UncheckedIOException("there is no host named '" + PlainText.escape(host) + "'; " + HOST_CURE, e);
        }
    }

    /** The system tells its reasons apart only in words. */
    UncheckedIOException explain(Throwable failure) {
        String said = String.valueOf(failure.getMessage()).toLowerCase(Locale.ROOT);
        String why;
        if (said.contains("in use")) {
            why = "the port is in use; stop the program that has it, or choose another port";
        } else if (said.contains("permission")) {
            why = "permission was denied; choose a port above 1023";
        } else if (said.contains("assign")) {
            why = "that is not this machine's address; " + HOST_CURE;
        } else {
            why = PlainText.escape(failure.toString()) + "; choose another host or port";
        }
        return new UncheckedIOException(
                "cannot listen on " + host + " port " + socketAddress.getPort() + ": " + why,
                failure instanceof IOException io ? io : new IOException(failure));
    }

    URI httpAddress(int boundPort, boolean tls) {
        String scheme = tls ? "https" : "http";
        InetAddress ip = socketAddress.getAddress();
        try {
            return new URI(scheme, null, ip.isAnyLocalAddress() ? "127.0.0.1" : host, boundPort, "/", null, null);
        } catch (URISyntaxException e) {
            // A name that resolves may still be one that a URI cannot hold, such as one with an underscore.
            String number = ip.getHostAddress();
            return URI.create(
                    scheme + "://" + (number.contains(":") ? "[" + number + "]" : number) + ":" + boundPort + "/");
        }
    }
}
