package dev.sameworld.internal.replica;

import dev.sameworld.Disconnected;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Which server of a cluster to dial. With a lone server, that is always the one that the client was given. */
final class Nodes {
    private static final int MOST_REDIRECTS = 16;

    /** The one that failed last is last. The given address always stays, as it may outlive every node. */
    private final List<String> order = new ArrayList<>(List.of(Dialer.GIVEN));

    private String current = Dialer.GIVEN;
    private int redirects;
    private int failures;

    String current() {
        return current;
    }

    /** Takes the last list of a connection that has ended. Each client has its own order, so no node gets them all. */
    void learn(List<String> named, double jitter) {
        order.removeIf(node -> !node.equals(Dialer.GIVEN) && !named.contains(node));
        List<String> fresh = new ArrayList<>(named.subList(1, named.size()));
        fresh.removeAll(order);
        Collections.rotate(fresh, (int) (jitter * fresh.size()));
        order.addAll(0, fresh);
        order.remove(named.get(0));
        order.add(named.get(0));
    }

    void redirected(String node) {
        if (++redirects > MOST_REDIRECTS) {
            throw new Disconnected(Disconnected.Reason.UNAVAILABLE, "servers keep sending the client to each other");
        }
        current = node;
    }

    void arrived() {
        failures = 0;
        redirects = 0;
    }

    /** Any node can say where the room is, so the next try is at another. Returns false each time that all have failed. */
    boolean failed() {
        redirects = 0;
        if (order.remove(current)) {
            order.add(current);
        }
        current = order.get(0);
        failures = failures + 1 < order.size() ? failures + 1 : 0;
        return failures > 0;
    }
}
