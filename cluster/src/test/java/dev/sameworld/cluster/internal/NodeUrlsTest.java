package dev.sameworld.cluster.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.pekko.cluster.MemberStatus;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** As node a of three sees it. */
class NodeUrlsTest {
    private long nowNanos;
    private final NodeUrls urls = new NodeUrls("a", () -> nowNanos);

    private static Members.Entry up(String node) {
        return new Members.Entry(node, "ws://" + node + "/", MemberStatus.up(), true);
    }

    private static Members.Entry silent(String node) {
        return new Members.Entry(node, "ws://" + node + "/", MemberStatus.up(), false);
    }

    private static Members.Entry down(String node) {
        return new Members.Entry(node, "ws://" + node + "/", MemberStatus.down(), true);
    }

    private void see(Members.Entry... members) {
        urls.update("ws://a/", List.of(members));
    }

    @BeforeEach
    void join() {
        see();
        see(up("a"), up("b"), up("c"));
    }

    @Test
    void clientsAreNotToldOfANodeThatHasDied() {
        see(up("a"), silent("b"), up("c"));

        assertThat(urls.forClients()).containsExactly("ws://a/", "ws://c/");
    }

    @Test
    void nodeThatIsCutOffStillTellsItsClientsOfTheOthers() {
        List<String> all = urls.forClients();
        assertThat(all).startsWith("ws://a/").contains("ws://b/", "ws://c/");

        see(up("a"), silent("b"), silent("c"));
        assertThat(urls.forClients()).isSameAs(all);

        see(down("a"), down("b"), down("c"));
        assertThat(urls.forClients()).isSameAs(all);

        see();
        assertThat(urls.forClients()).isSameAs(all);
    }

    @Test
    void nodeThatHasGoneIsRememberedForItsPagesButNotForEver() {
        see(up("a"), up("c"));
        assertThat(urls.recent()).containsExactlyInAnyOrder("ws://a/", "ws://b/", "ws://c/");

        nowNanos += NodeUrls.MEMORY.toNanos();
        see(up("a"), up("c"));
        assertThat(urls.recent()).containsExactlyInAnyOrder("ws://a/", "ws://c/");
    }

    @Test
    void twoNodesWithOneUrlAreAProblem() {
        assertThat(urls.problem()).isEmpty();

        see(up("a"), new Members.Entry("b", "ws://a/", MemberStatus.up(), true));

        assertThat(urls.problem()).get().asString().startsWith("another node has the address ws://a/");
    }
}
