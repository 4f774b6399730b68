package dev.sameworld.cluster.internal;

import dev.sameworld.internal.save.StoreFailure;
import dev.sameworld.server.internal.store.ClusterTable;
import java.time.Duration;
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

    void joined(Term cluster) {
        upheld = cluster;
    }

    synchronized void left(Term cluster) {
        upheld = upheld == cluster ? null : upheld;
    }

    /** Blocks. One thread calls it, about once a second. */
    void renew() {
        try {
            Term own = term;
            if (own != null && own == upheld && table.beat(own.id)) {
                seen = null;
            } else {
                watch(own, table.read());
            }
        } catch (StoreFailure e) {
            // The members cannot beat either, so this time does not count.
            seen = null;
        }
    }

    private void watch(@Nullable Term own, ClusterTable.Line line) {
        if (!line.equals(seen)) {
            seen = line;
            seenNanos = System.nanoTime();
        }
        boolean vacant = line.id() == 0 || System.nanoTime() - seenNanos >= SILENCE.toNanos();
        // Others could not find a founder that the settings leave out.
        if (vacant && seeds.includeSelf()) {
            long id = ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE);
            if (table.replace(line, id)) {
                found(new Term(id, true));
            }
        } else if (line.id() != 0 && (own == null || own.id != line.id())) {
            term = new Term(line.id(), false);
        }
    }

    private synchronized void found(Term cluster) {
        upheld = cluster;
        term = cluster;
    }
}
