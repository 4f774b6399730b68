package dev.sameworld.server.internal.isle;

import com.nimbusds.jose.util.JSONStringUtils;
import dev.sameworld.Limits;
import dev.sameworld.server.internal.net.Exchange;
import dev.sameworld.server.internal.net.Service;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.stream.Collectors;

/** The relay's port: health, upgrades and the room API. Host and Origin are not read, as any page may be a client. */
final class RelayService implements Service {
    private static final int MAX_BODY_BYTES = 4096;
    private static final String ROOM_METHODS = "GET, POST, OPTIONS";

    private final Dialect dialect;
    private final Limits limits;
    private final Rooms rooms;

    RelayService(Dialect dialect, Limits limits) {
        this.dialect = dialect;
        this.limits = limits;
        this.rooms = new Rooms(dialect, limits.maxRooms(), System::nanoTime);
    }

    @Override
    public int maxBodyBytes() {
        return MAX_BODY_BYTES;
    }

    /** A page can read a refusal only if that too has these headers. */
    @Override
    public boolean screen(Exchange exchange) {
        if (dialect.hasRoomApi()) {
            exchange.headers
                    .set(HttpHeaderNames.ACCESS_CONTROL_ALLOW_ORIGIN, "*")
                    .set(HttpHeaderNames.ACCESS_CONTROL_ALLOW_METHODS, ROOM_METHODS)
                    .set(HttpHeaderNames.ACCESS_CONTROL_ALLOW_HEADERS, "Content-Type")
                    .set("cross-origin-resource-policy", "cross-origin");
        }
        return true;
    }

    @Override
    public void answer(Exchange exchange) {
        RelayPath path = RelayPath.of(exchange.request.uri());
        String room = path.roomName();
        try {
            if (dialect.hasRoomApi() && exchange.request.method().equals(HttpMethod.OPTIONS)) {
                exchange.answerNoContent();
            } else if (path.isHealth()) {
                exchange.answerJson("{\"status\":\"ok\"}");
            } else if (exchange.serverFull) {
                exchange.refuse(
                        HttpResponseStatus.SERVICE_UNAVAILABLE, "the relay is full; try later (maxConnections)");
            } else if (room != null) {
                answerRoom(exchange, room);
            } else if (dialect.hasRoomApi() && path.isRoomList()) {
                answerList(exchange);
            } else {
                exchange.answer(HttpResponseStatus.NOT_FOUND, "there is no such path; a room is at /room/NAME");
            }
        } catch (Rooms.Full full) {
            // The game takes a refused upgrade for a full room, but a closed socket for a reason to try again.
            exchange.refuse(HttpResponseStatus.SERVICE_UNAVAILABLE, String.valueOf(full.getMessage()));
        }
    }

    private void answerRoom(Exchange exchange, String name) throws Rooms.Full {
        HttpMethod method = exchange.request.method();
        if (exchange.wantsWebSocket() && method.equals(HttpMethod.GET)) {
            Rooms.Seat seat = rooms.reserve(name);
            exchange.upgrade(peer -> new PlayerLink(seat, peer, limits), seat::release);
        } else if (!dialect.hasRoomApi()) {
            exchange.headers.set(HttpHeaderNames.UPGRADE, HttpHeaderValues.WEBSOCKET);
            exchange.answer(HttpResponseStatus.UPGRADE_REQUIRED, "with the 9-byte header, a room is a WebSocket only");
        } else if (method.equals(HttpMethod.GET)) {
            Rooms.Status room = rooms.status(name);
            exchange.answerJson(
                    "{" + occupancy(room) + ",\"isPublic\":" + room.settings().isPublic() + "}");
        } else if (method.equals(HttpMethod.POST)) {
            Settings settings = rooms.configure(name, Settings.change(exchange.bodyText()));
            exchange.answerJson("{\"maxPlayers\":" + settings.maxPlayers() + "}");
        } else {
            refuseMethod(exchange, ROOM_METHODS);
        }
    }

    private void answerList(Exchange exchange) {
        if (!exchange.request.method().equals(HttpMethod.GET)) {
            refuseMethod(exchange, "GET, OPTIONS");
            return;
        }
        exchange.answerJson(rooms.listed().stream()
                .map(room -> "{\"roomId\":" + JSONStringUtils.toJSONString(room.name()) + "," + occupancy(room) + "}")
                .collect(Collectors.joining(",", "{\"rooms\":[", "]}")));
    }

    private static String occupancy(Rooms.Status room) {
        return "\"players\":" + room.players() + ",\"maxPlayers\":"
                + room.settings().maxPlayers();
    }

    private static void refuseMethod(Exchange exchange, String allowed) {
        exchange.headers.set(HttpHeaderNames.ALLOW, allowed);
        exchange.answer(HttpResponseStatus.METHOD_NOT_ALLOWED, "the methods here are " + allowed);
    }

    @Override
    public void sweep() {
        rooms.sweep();
    }
}
