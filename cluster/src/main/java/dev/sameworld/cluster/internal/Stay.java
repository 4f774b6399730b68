package dev.sameworld.cluster.internal;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.sameworld.server.internal.tls.NodeKeys;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.pekko.Done;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.ActorSystem;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.BootstrapSetup;
import org.apache.pekko.actor.CoordinatedShutdown;
import org.apache.pekko.actor.PoisonPill;
import org.apache.pekko.actor.setup.ActorSystemSetup;
import org.apache.pekko.cluster.Cluster;
import org.apache.pekko.cluster.MemberStatus;
import org.apache.pekko.cluster.sharding.ClusterSharding;
import org.apache.pekko.cluster.sharding.ClusterShardingSettings;
import org.apache.pekko.cluster.sharding.ShardRegion;
import org.apache.pekko.pattern.Patterns;
import org.apache.pekko.remote.artery.tcp.SSLEngineProviderSetup;
import org.jspecify.annotations.Nullable;

/** One stay in one cluster, which is the life of one actor system. Pekko never takes back a node that it has put out. */
final class Stay {
    private static final String TYPE = "rooms";
    private static final String DOOR = "node";
    private static final Duration SHARD_WAIT = Duration.ofSeconds(2);
    private static final Duration STREAMS_WAIT = Duration.ofSeconds(2);
    private static final Duration HAND_OVER_WAIT = Duration.ofSeconds(10);

    private final ActorSystem system;
    private final Cluster cluster;
    private final ActorRef region;

    /** Questions go this way, so that they still can once the region has handed its shards over. */
    private final ActorRef proxy;

    private List<Address> seeds = List.of();
    private volatile boolean registered;
    private @Nullable CompletionStage<Boolean> handedOver;

    /** Listens, and does not join yet. Only nodes with the same cluster's id can meet. */
    Stay(
            long clusterId,
            InetSocketAddress self,
            String url,
            NodeKeys keys,
            Answerer.Desk door,
            Function<String, Answerer.Desk> shards) {
        ClassLoader loader = Stay.class.getClassLoader();
        Config config = ConfigFactory.parseMap(Map.of(
                        "pekko.remote.artery.canonical.hostname", Seeds.spell(self.getAddress()),
                        "pekko.remote.artery.canonical.port", self.getPort(),
                        "pekko.cluster.roles", List.of(Members.roleFor(url))))
                .withFallback(ConfigFactory.systemProperties())
                .withFallback(ConfigFactory.parseResources(loader, "sameworld-cluster.conf"))
                .withFallback(ConfigFactory.defaultReferenceUnresolved(loader))
                .resolve();
        system = ActorSystem.create(
                "sameworld-" + Long.toHexString(clusterId),
                ActorSystemSetup.create(
                        BootstrapSetup.create(config).withClassloader(loader),
                        SSLEngineProviderSetup.create(unused -> new MutualTls(keys))));
        try {
            cluster = Cluster.get(system);
            system.actorOf(Answerer.of(name -> door), DOOR);
            ClusterSharding sharding = ClusterSharding.get(system);
            region = sharding.start(
                    TYPE,
                    Answerer.of(shards),
                    ClusterShardingSettings.create(system),
                    new Shards(),
                    new Allotter(cluster, node -> askNode(node, new Message.Sounding(), SHARD_WAIT)),
                    PoisonPill.getInstance());
            proxy = sharding.startProxy(TYPE, Optional.empty(), new Shards());
            CoordinatedShutdown.get(system)
                    .addTask(
                            CoordinatedShutdown.PhaseBeforeActorSystemTerminate(), "cut-streams", this::cutStreamsSoon);
        } catch (Exception e) {
            // It would keep the port from every later stay.
            system.terminate();
            throw e;
        }
    }

    /** Pekko keeps its port until every stream has ended, with no deadline, and a stream to a node that has gone may never end. */
    private CompletionStage<Done> cutStreamsSoon() {
        CompletableFuture.delayedExecutor(STREAMS_WAIT.toMillis(), TimeUnit.MILLISECONDS)
                .execute(() -> system.actorSelection("/system/Materializers/*")
                        .tell(PoisonPill.getInstance(), ActorRef.noSender()));
        return CompletableFuture.completedFuture(Done.getInstance());
    }

    void found() {
        cluster.join(cluster.selfAddress());
    }

    /** Pekko goes on trying these. This node must not be among them, or as the first it would found a cluster. */
    void join(Set<InetSocketAddress> nodes) {
        List<Address> others = nodes.stream()
                .map(node -> addressOf(Seeds.spell(node.getAddress()), node.getPort()))
                .toList();
        if (!others.isEmpty() && !Set.copyOf(others).equals(Set.copyOf(seeds))) {
            seeds = others;
            cluster.joinSeedNodes(others);
        }
    }

    private Address addressOf(String host, int port) {
        return new Address(cluster.selfAddress().protocol(), system.name(), host, port);
    }

    String address() {
        return Members.spell(cluster.selfAddress());
    }

    List<Members.Entry> members() {
        return Members.of(cluster);
    }

    /** Whether Pekko has put this node out. */
    boolean over() {
        return cluster.isTerminated() || cluster.selfMember().status().equals(MemberStatus.down());
    }

    /** Whether the node can be given shards. Until then, each call asks again. */
    boolean registered() {
        if (!registered) {
            bounded(() -> Patterns.ask(region, ShardRegion.getCurrentRegionsInstance(), SHARD_WAIT), SHARD_WAIT)
                    .thenAccept(answer -> registered = registered
                            || ((ShardRegion.CurrentRegions) answer)
                                    .getRegions()
                                    .contains(cluster.selfAddress()));
        }
        return registered;
    }

    CompletionStage<Object> askShard(Message question) {
        return registered
                ? bounded(() -> Patterns.ask(proxy, question, SHARD_WAIT), SHARD_WAIT)
                : CompletableFuture.completedFuture(new Message.NotYet("this node has not joined its cluster"));
    }

    CompletionStage<Object> askNode(String address, Message question, Duration wait) {
        String path = cluster.selfAddress().protocol() + "://" + system.name() + "@" + address + "/user/" + DOOR;
        return bounded(() -> Patterns.ask(system.actorSelection(path), question, wait), wait);
    }

    /**
     * Pekko's timeouts end with its actor system: a question that is open by then never completes, and a later one throws. Its
     * futures also run every callback on the common pool, which the game may be keeping busy.
     */
    private <T> CompletionStage<T> bounded(Supplier<CompletionStage<T>> question, Duration wait) {
        CompletableFuture<T> outcome = new CompletableFuture<>();
        try {
            question.get()
                    .handleAsync(
                            (answer, failure) ->
                                    failure == null ? outcome.complete(answer) : outcome.completeExceptionally(failure),
                            system.dispatcher());
        } catch (IllegalStateException ended) {
            outcome.completeExceptionally(ended);
        }
        return outcome.orTimeout(wait.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Gives this node's shards to the others. It stays a member, and so still answers for the rooms that it has. */
    synchronized CompletionStage<Boolean> handOver() {
        if (over()) {
            return CompletableFuture.completedFuture(false);
        } else if (handedOver == null) {
            handedOver = bounded(
                            () -> Patterns.gracefulStop(region, HAND_OVER_WAIT, ShardRegion.gracefulShutdownInstance()),
                            HAND_OVER_WAIT)
                    .exceptionally(tooSlow -> false);
        }
        return handedOver;
    }

    /** For a cluster that has been replaced, whose other members may be gone, so that leaving would never be agreed. */
    void abandon() {
        cluster.down(cluster.selfAddress());
    }

    /** Leaves, if it is still a member. Returns whether the port is free again. */
    boolean end(Duration wait) throws InterruptedException {
        // It would wait for its last questions to be delivered, and there may be no shard left.
        system.stop(proxy);
        system.terminate();
        try {
            system.getWhenTerminated().toCompletableFuture().get(wait.toMillis(), TimeUnit.MILLISECONDS);
            return true;
        } catch (ExecutionException | TimeoutException e) {
            return false;
        }
    }
}
