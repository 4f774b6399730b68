package dev.sameworld.rails.session;

import dev.sameworld.Game;
import dev.sameworld.client.Client;
import dev.sameworld.examples.rails.Rails;
import dev.sameworld.examples.rails.server.RailsRules;
import dev.sameworld.server.Server;
import dev.sameworld.server.ServerBuilder;
import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * A client in a room, and the server too if it runs here. Each way of starting blocks, so call it off the render thread.
 *
 * @param description tells the player where they are, and a host what address to give out
 */
public record Session(Client client, Optional<Server> server, String description) implements AutoCloseable {
    public static final int USUAL_PORT = 7470;

    private static final String ROOM = "lobby";

    /** Friends share the one room, and cannot fill the host's disk with others. */
    private static final Game HOSTED =
            RailsRules.GAME.toBuilder().mayCreate(request -> false).build();

    /** A saved game needs a server, so it has one that no other machine can reach. */
    public static Session alone(Path data, DoubleConsumer progress) {
        return start(Server.of(HOSTED).port(0).data(data), progress, server -> "Playing alone. Each edit is saved.");
    }

    /** On the same railway as {@link #alone}. */
    public static Session host(Path data, int port, DoubleConsumer progress) {
        ServerBuilder builder = Server.of(HOSTED)
                .host("0.0.0.0")
                .port(port)
                .data(data)
                .resources("/rails", Rails.class, RailsRules.PAGE);
        return start(
                builder,
                progress,
                server -> "Hosting. Friends join "
                        + Addresses.ofThisMachine().stream()
                                .map(host -> host + ":" + server.address().getPort())
                                .collect(Collectors.joining(" or ")));
    }

    public static Session join(String address, DoubleConsumer progress) {
        URI url = Addresses.roomUrl(address);
        Client client =
                Client.joining(Rails.GAME, url.toString()).onProgress(progress).join();
        return new Session(client, Optional.empty(), "Joined " + url.getAuthority());
    }

    private static Session start(ServerBuilder builder, DoubleConsumer progress, Function<Server, String> describe) {
        Server server = builder.start();
        try {
            server.open(HOSTED, ROOM);
            return new Session(
                    server.joining(HOSTED, ROOM).onProgress(progress).join(),
                    Optional.of(server),
                    describe.apply(server));
        } catch (RuntimeException failure) {
            server.close();
            throw failure;
        }
    }

    /** Returns once the railway is saved. */
    @Override
    public void close() {
        client.close();
        server.ifPresent(Server::close);
    }
}
