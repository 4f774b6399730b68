package dev.sameworld.cluster.internal;

import dev.sameworld.server.internal.cluster.Node;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The other nodes, and the way to ask them, through whichever stay is the current one. Any thread may use it. */
final class Neighbours implements Register.Others {
    private static final Duration CENSUS_WAIT = Duration.ofSeconds(1);
    private static final Duration SURVEY_WAIT = Duration.ofSeconds(3);

    private final String self;
    private final Supplier<@Nullable Stay> stay;

    Neighbours(String self, Supplier<@Nullable Stay> stay) {
        this.self = self;
        this.stay = stay;
    }

    private List<Members.Entry> members() {
        Stay current = stay.get();
        return current == null ? List.of() : current.members();
    }

    /** This one too. */
    Set<String> serving() {
        return members().stream()
                .filter(Members.Entry::serves)
                .map(Members.Entry::address)
                .collect(Collectors.toSet());
    }

    @Override
    public Map<String, String> urls() {
        return members().stream()
                .filter(member -> member.mayHaveRooms() && !member.address().equals(self))
                .collect(Collectors.toMap(Members.Entry::address, Members.Entry::url, (older, newer) -> newer));
    }

    @Override
    public CompletionStage<Message.Rooms> census(String node, String shard) {
        return askNode(node, new Message.Census(shard), CENSUS_WAIT).thenApply(Message.Rooms.class::cast);
    }

    CompletionStage<Object> askShard(Message question) {
        Stay current = stay.get();
        return current == null ? nobody() : current.askShard(question);
    }

    CompletionStage<Object> askAt(String url, Message question, Duration wait) {
        return members().stream()
                .filter(member -> member.url().equals(url))
                .reduce((older, newer) -> newer)
                .map(member -> askNode(member.address(), question, wait))
                .orElseGet(Neighbours::nobody);
    }

    private CompletionStage<Object> askNode(String address, Message question, Duration wait) {
        Stay current = stay.get();
        return current == null ? nobody() : current.askNode(address, question, wait);
    }

    private static CompletionStage<Object> nobody() {
        return CompletableFuture.failedFuture(new IllegalStateException("that node and this are not in one cluster"));
    }

    CompletableFuture<List<Node.Status>> survey() {
        List<CompletableFuture<Node.Status>> all =
                members().stream().map(this::statusOf).toList();
        return CompletableFuture.allOf(all.toArray(CompletableFuture<?>[]::new))
                .thenApply(done -> all.stream().map(CompletableFuture::join).toList());
    }

    private CompletableFuture<Node.Status> statusOf(Members.Entry member) {
        return askNode(member.address(), new Message.Census(null), SURVEY_WAIT)
                .thenApply(Message.Rooms.class::cast)
                .thenApply(its -> new Node.Status(
                        member.url(), member.address(), its.retired() ? "draining" : member.state(), its.rooms()))
                .exceptionally(silence -> new Node.Status(member.url(), member.address(), "unreachable", List.of()))
                .toCompletableFuture();
    }
}
