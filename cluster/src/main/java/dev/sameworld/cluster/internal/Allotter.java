package dev.sameworld.cluster.internal;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.Address;
import org.apache.pekko.cluster.Cluster;
import org.apache.pekko.cluster.MemberStatus;
import org.apache.pekko.cluster.sharding.ShardCoordinator;
import org.apache.pekko.dispatch.Futures;
import scala.collection.immutable.IndexedSeq;
import scala.concurrent.Future;
import scala.jdk.javaapi.CollectionConverters;

/** Has Pekko's coordinator follow an {@link Allotment}. It asks each node for its space at each round, and waits for none. */
final class Allotter extends ShardCoordinator.AbstractShardAllocationStrategy {
    private final Cluster cluster;
    private final Function<String, CompletionStage<Object>> sound;
    private final Map<ActorRef, Allotment.Level> levels = new ConcurrentHashMap<>();

    /** @param sound asks the node at an address for its space */
    Allotter(Cluster cluster, Function<String, CompletionStage<Object>> sound) {
        this.cluster = cluster;
        this.sound = sound;
    }

    @Override
    public Future<ActorRef> allocateShard(ActorRef asker, String shard, Map<ActorRef, IndexedSeq<String>> regions) {
        return Futures.successful(Allotment.choose(holders(regions)));
    }

    @Override
    public Future<Set<String>> rebalance(Map<ActorRef, IndexedSeq<String>> regions, Set<String> moving) {
        levels.keySet().retainAll(regions.keySet());
        regions.keySet().forEach(this::measure);
        // A move needs a word from every node.
        boolean settled = moving.isEmpty()
                && Members.of(cluster).stream()
                        .allMatch(
                                member -> member.reachable() && !member.status().equals(MemberStatus.joining()));
        return Futures.successful(settled ? Allotment.surplus(holders(regions)) : Set.of());
    }

    private void measure(ActorRef region) {
        Address address = region.path().address();
        sound.apply(Members.spell(address.hasLocalScope() ? cluster.selfAddress() : address))
                .thenAccept(answer -> levels.put(region, ((Message.Space) answer).level()));
    }

    private List<Allotment.Holder<ActorRef>> holders(Map<ActorRef, IndexedSeq<String>> regions) {
        return regions.entrySet().stream()
                .map(region -> new Allotment.Holder<>(
                        region.getKey(),
                        // Until a node has answered, nothing is moved to it or from it.
                        levels.getOrDefault(region.getKey(), Allotment.Level.TIGHT),
                        CollectionConverters.asJava(region.getValue())))
                .toList();
    }
}
