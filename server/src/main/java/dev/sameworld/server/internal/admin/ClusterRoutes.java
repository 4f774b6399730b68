package dev.sameworld.server.internal.admin;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sameworld.server.internal.cluster.Node;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** Says which node has which rooms. Every other route is about this node alone. */
record ClusterRoutes(@Nullable Node node) {
    void addTo(Routes routes) {
        routes.add("GET", "/api/cluster", call -> survey());
    }

    private JsonNode survey() {
        if (node == null) {
            throw new NoSuchElementException("this server is not in a cluster");
        }
        return Routes.array(Call.await(node.survey()).stream().map(ClusterRoutes::describe));
    }

    private static JsonNode describe(Node.Status status) {
        return Routes.object()
                .put("url", status.url())
                .put("address", status.address())
                .put("state", status.state())
                .set("rooms", Routes.array(status.rooms().stream().map(ClusterRoutes::describe)));
    }

    private static JsonNode describe(Node.OpenRoom room) {
        return Routes.object().put("game", room.game()).put("room", room.room()).put("playerCount", room.playerCount());
    }
}
