package dev.sameworld.cluster.internal;

import dev.sameworld.internal.save.StoreFailure;
import dev.sameworld.server.internal.cluster.ClusterOptions;
import dev.sameworld.server.internal.store.ClusterTable;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Says which cluster to join, and when to found one. Pekko leaves that to a first seed that hears nobody, which founds a second
 * cluster if it is only cut off. Here the database decides, so it never has two for long.
 */
final class Charter {
    /** One for each change of cluster, so they are compared by identity. */
    static final class Term {
        final long id;
        final boolean founder;

        /** Those that the database has named. The settings may name no node that is up, or none but this one. */
        final Set<InetSocketAddress> members = ConcurrentHashMap.newKeySet();

        Term(long id, boolean founder) {
            this.id = id;
            this.founder = founder;
        }
    }

    /** A cluster whose beat has stood still for this long has no member left. */
    private static final Duration SILENCE = Duration.ofSeconds(5);

    private final ClusterTable table;
    private final Seeds seeds;
    private volatile @Nullable Term term;
    private volatile @Nullable Term upheld;
    private volatile boolean cutOff;
    private volatile boolean vacant;
    private ClusterTable.@Nullable Line seen;
    private long seenNanos;

    Charter(ClusterTable table, Seeds seeds) {
        this.table = table;
        this.seeds = seeds;
    }

    /** Null until there is a cluster. */
    @Nullable
    Term term() {
        return term;
    }

    /** What keeps this node out, as far as it can tell. Blocks. */
    String advice() {
        Term own = term;
        if (cutOff) {
            return "it cannot reach the database";
        } else if (own != null && own == upheld) {
            return "it has been heard, and waits for every member to answer or be given up";
        } else if (!vacant && own != null) {
            return "check that one of "
                    + seeds.others(own.members).stream().map(Seeds::spell).toList()
                    + " can be reached, can reach this node, and trusts its key";
        }
        return "no cluster is running, and this node cannot be the first, as cluster.nodes leaves out "
                + Seeds.spell(seeds.self());
    }

    void joined(Term cluster) {
        cluster.members.clear();
        upheld = cluster;
    }

    synchronized void left(Term cluster) {
        upheld = upheld == cluster ? null : upheld;
    }

    /** Blocks. One thread calls it, about once a second. */
    void renew() {
        try {
            Term own = term;
            if (own != null && own == upheld && table.beat(own.id, Seeds.spell(seeds.self()))) {
                seen = null;
                vacant = false;
            } else {
                watch(own, table.read());
            }
            cutOff = false;
        } catch (StoreFailure e) {
            // The members cannot beat either, so this time does not count.
            cutOff = true;
            seen = null;
        }
    }

    private void watch(@Nullable Term own, ClusterTable.Line line) {
        if (!line.equals(seen)) {
            seen = line;
            seenNanos = System.nanoTime();
        }
        vacant = line.id() == 0 || System.nanoTime() - seenNanos >= SILENCE.toNanos();
        // A stray node, which the others may not be able to reach, must not take the database.
        if (vacant && seeds.includeSelf()) {
            long id = ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE);
            if (table.replace(line, id)) {
                found(new Term(id, true));
            }
        } else if (line.id() != 0 && (own == null || own.id != line.id())) {
            term = new Term(line.id(), false);
        } else if (own != null && !line.member().isEmpty()) {
            own.members.add(ClusterOptions.parseNode(line.member(), ClusterOptions.USUAL_PORT));
        }
    }

    private synchronized void found(Term cluster) {
        upheld = cluster;
        term = cluster;
    }
}
