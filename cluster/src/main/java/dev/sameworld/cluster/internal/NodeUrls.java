package dev.sameworld.cluster.internal;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Where players reach the nodes. They need this most when a node has failed, so it outlasts what Pekko says. Any thread may use it. */
final class NodeUrls {
    /** A page outlives the node that served it, but a host that has left for good may become a stranger's. */
    static final Duration MEMORY = Duration.ofDays(1);

    private static final Logger LOG = LoggerFactory.getLogger("dev.sameworld");

    private final String self;
    private final LongSupplier clock;
    private final Map<String, Long> seenNanos = new HashMap<>();
    private volatile List<String> inReach = List.of();
    private volatile List<String> forClients = List.of();
    private volatile List<String> recent = List.of();

    NodeUrls(String self, LongSupplier clock) {
        this.self = self;
        this.clock = clock;
    }

    /** There are no members while this node is in no cluster. */
    synchronized void update(String ownUrl, List<Members.Entry> members) {
        List<Members.Entry> others = members.stream()
                .filter(member -> member.mayHaveRooms() && !member.address().equals(self))
                .toList();
        List<String> all = listOf(ownUrl, others.stream());
        List<String> reached = listOf(ownUrl, others.stream().filter(Members.Entry::serves));
        if (!inReach.isEmpty() && !same(reached, inReach)) {
            LOG.info("The nodes in reach are now {}", reached);
        }
        if (!same(reached, inReach)
                && reached.stream()
                                .map(url -> url.startsWith("wss:"))
                                .distinct()
                                .count()
                        > 1) {
            LOG.warn(
                    "Only some of {} have TLS, and a client that came by wss cannot reach rooms on the others; check cluster.url",
                    reached);
        }
        inReach = reached;
        remember(all);

        // A node that reaches too few may be the one that is cut off, and then its players need just those that it
        // misses.
        List<String> offered = 2 * reached.size() > all.size() ? reached : all;
        boolean isMember = members.stream()
                .anyMatch(member -> member.mayHaveRooms() && member.address().equals(self));
        if (forClients.isEmpty() || (isMember && !same(offered, forClients))) {
            forClients = offered;
        }
    }

    /** The others are shuffled, as a client is told of only so many. */
    private static List<String> listOf(String ownUrl, Stream<Members.Entry> others) {
        List<String> urls = others.map(Members.Entry::url).collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(urls);
        urls.add(0, ownUrl);
        return List.copyOf(urls);
    }

    private static boolean same(List<String> these, List<String> those) {
        return these.size() == those.size() && Set.copyOf(these).equals(Set.copyOf(those));
    }

    private void remember(List<String> urls) {
        long now = clock.getAsLong();
        urls.forEach(url -> seenNanos.put(url, now));
        seenNanos.values().removeIf(seen -> now - seen >= MEMORY.toNanos());
        recent = List.copyOf(seenNanos.keySet());
    }

    /** This node's first. It is the same list until it changes. */
    List<String> forClients() {
        return forClients;
    }

    /** Those of the members, and of nodes that were members lately. */
    List<String> recent() {
        return recent;
    }

    Optional<String> problem() {
        List<String> urls = inReach;
        return urls.lastIndexOf(urls.get(0)) > 0
                ? Optional.of("another node has the address " + urls.get(0) + "; give each a cluster.url of its own")
                : Optional.empty();
    }
}
