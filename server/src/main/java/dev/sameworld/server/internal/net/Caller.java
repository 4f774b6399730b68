package dev.sameworld.server.internal.net;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import java.net.InetAddress;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Who made a request: the socket's far end, or whom a trusted proxy names.
 *
 * @param host the server's name as the client gave it
 * @param proxied true if the socket is a trusted proxy's
 */
public record Caller(InetAddress address, String host, boolean proxied) {
    static final String FORWARDED_FOR = "x-forwarded-for";
    private static final String FORWARDED_HOST = "x-forwarded-host";

    /** Some proxies add the client's port. */
    private static final Pattern WITH_PORT = Pattern.compile("^(\\[.*]|[\\d.]+):\\d+$");

    static Caller of(InetAddress socket, HttpHeaders headers, List<AddressRange> trustedProxies) {
        String host = headers.get(HttpHeaderNames.HOST, "");
        if (!AddressRange.anyContains(trustedProxies, socket)) {
            return new Caller(socket, host, false);
        }
        // Each proxy appends whom it heard from, so all before the last stranger is that stranger's own claim.
        String[] hops = String.join(",", headers.getAll(FORWARDED_FOR)).split(",", -1);
        InetAddress nearest = socket;
        for (int i = hops.length - 1; i >= 0 && AddressRange.anyContains(trustedProxies, nearest); i--) {
            InetAddress hop =
                    AddressRange.address(WITH_PORT.matcher(hops[i].strip()).replaceFirst("$1"));
            if (hop == null) {
                break;
            }
            nearest = hop;
        }
        return new Caller(
                nearest, headers.get(FORWARDED_HOST, host).split(",", -1)[0].strip(), true);
    }
}
