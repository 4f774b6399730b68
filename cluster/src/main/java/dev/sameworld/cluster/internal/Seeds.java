package dev.sameworld.cluster.internal;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The nodes that the settings name. A name stands for all of its addresses, so a list and DNS are one mechanism. */
record Seeds(List<InetSocketAddress> names, InetSocketAddress self) {
    /** Blocks. */
    Set<InetSocketAddress> resolve() {
        Set<InetSocketAddress> found = new LinkedHashSet<>();
        for (InetSocketAddress name : names) {
            addressesOf(name.getHostString()).forEach(ip -> found.add(new InetSocketAddress(ip, name.getPort())));
        }
        return found;
    }

    /** A node that is not up may have no name yet. */
    private static List<InetAddress> addressesOf(String name) {
        try {
            return Arrays.asList(InetAddress.getAllByName(name));
        } catch (UnknownHostException e) {
            return List.of();
        }
    }

    boolean includeSelf() {
        return resolve().contains(self);
    }

    /** Pekko compares addresses as text, so every node must spell them alike. */
    static String spell(InetAddress ip) {
        String text = ip.getHostAddress().replaceFirst("%.*", "");
        return text.contains(":") ? "[" + text + "]" : text;
    }
}
