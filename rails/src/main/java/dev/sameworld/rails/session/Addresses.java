package dev.sameworld.rails.session;

import java.io.UncheckedIOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Addresses as players pass them to one another. */
final class Addresses {
    private Addresses() {}

    /** Takes a host, with or without a port, or the address of a room or of its page. */
    static URI roomUrl(String typed) {
        String address = typed.strip();
        boolean bare = !address.contains("://");
        try {
            URI given = new URI(bare ? "ws://" + address : address.replaceFirst("^http", "ws"));
            if (given.getHost() != null && List.of("ws", "wss").contains(given.getScheme())) {
                String path = given.getPath().replaceFirst("/$", "");
                String room = path.matches(".*/rails/[^/]+") ? path : path.replaceFirst("/rails$", "") + "/rails/lobby";
                int port = bare && given.getPort() < 0 ? Session.USUAL_PORT : given.getPort();
                return new URI(given.getScheme(), null, given.getHost(), port, room, null, null);
            }
            throw new URISyntaxException(address, "no host");
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(
                    "\"" + address + "\" is not an address; give one such as 192.168.1.20:" + Session.USUAL_PORT, e);
        }
    }

    /** Those on its local networks, or else loopback. */
    static List<String> ofThisMachine() {
        List<String> found = new ArrayList<>();
        try {
            for (NetworkInterface each : Collections.list(NetworkInterface.getNetworkInterfaces())) {
                if (each.isUp() && !each.isLoopback()) {
                    each.inetAddresses()
                            .filter(Inet4Address.class::isInstance)
                            .map(InetAddress::getHostAddress)
                            .forEach(found::add);
                }
            }
        } catch (SocketException e) {
            throw new UncheckedIOException("cannot find this machine's addresses: " + e.getMessage(), e);
        }
        return found.isEmpty() ? List.of("127.0.0.1") : found;
    }
}
