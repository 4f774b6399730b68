package dev.sameworld.cluster.internal;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The nodes that the settings name. A name stands for all of its addresses, so a list and DNS are one mechanism. */
record Seeds(List<InetSocketAddress> names, InetSocketAddress self) {
    /** Blocks. */
    Set<InetSocketAddress> resolve() {
        return resolve(names);
    }

    /** Every node to try, among the named ones and these, but this one. Blocks. */
    Set<InetSocketAddress> others(Collection<InetSocketAddress> members) {
        Set<InetSocketAddress> found = resolve();
        found.addAll(resolve(members));
        found.remove(self);
        return found;
    }

    private static Set<InetSocketAddress> resolve(Collection<InetSocketAddress> names) {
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

    static String spell(InetSocketAddress node) {
        return spell(node.getAddress()) + ":" + node.getPort();
    }

    /** Pekko compares addresses as text, so every node must spell them alike. */
    static String spell(InetAddress ip) {
        String text = ip.getHostAddress().replaceFirst("%.*", "");
        return text.contains(":") ? "[" + text + "]" : text;
    }
}
