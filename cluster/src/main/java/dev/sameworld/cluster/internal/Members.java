package dev.sameworld.cluster.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.pekko.actor.Address;
import org.apache.pekko.cluster.Cluster;
import org.apache.pekko.cluster.ClusterEvent;
import org.apache.pekko.cluster.Member;
import org.apache.pekko.cluster.MemberStatus;

/** Reads Pekko's membership. A node gives its URL as a role, so that it travels with the gossip. */
final class Members {
    /** The address is HOST:PORT. */
    record Entry(String address, String url, MemberStatus status, boolean reachable) {
        /** A node closes its rooms before it exits, and one that is down has no more right to them. */
        boolean mayHaveRooms() {
            return !List.of(MemberStatus.exiting(), MemberStatus.down(), MemberStatus.removed())
                    .contains(status);
        }

        boolean serves() {
            return reachable && status.equals(MemberStatus.up());
        }

        String state() {
            return reachable ? status.toString().toLowerCase(Locale.ROOT) : "unreachable";
        }
    }

    private static final String URL_ROLE = "url=";

    private Members() {}

    static String roleFor(String url) {
        return URL_ROLE + url;
    }

    static String spell(Address address) {
        return address.getHost().orElseThrow() + ":" + address.getPort().orElseThrow();
    }

    /** Oldest first. */
    static List<Entry> of(Cluster cluster) {
        ClusterEvent.CurrentClusterState state = cluster.state();
        List<Member> members = new ArrayList<>();
        state.getMembers().forEach(members::add);
        members.sort(Member.ageOrdering());
        return members.stream()
                .map(member -> new Entry(
                        spell(member.address()),
                        urlOf(member),
                        member.status(),
                        !state.unreachable().contains(member)))
                .toList();
    }

    private static String urlOf(Member member) {
        return member.getRoles().stream()
                .filter(role -> role.startsWith(URL_ROLE))
                .findFirst()
                .orElseThrow()
                .substring(URL_ROLE.length());
    }
}
