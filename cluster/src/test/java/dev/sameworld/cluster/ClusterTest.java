package dev.sameworld.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sameworld.Bytes;
import dev.sameworld.Disconnected;
import dev.sameworld.Limits;
import dev.sameworld.Player;
import dev.sameworld.RoomHandle;
import dev.sameworld.RoomList;
import dev.sameworld.client.Client;
import dev.sameworld.client.Joining;
import dev.sameworld.internal.save.Store;
import dev.sameworld.server.Server;
import dev.sameworld.server.internal.store.Access;
import dev.sameworld.server.internal.store.LocalPostgres;
import dev.sameworld.server.internal.store.Location;
import dev.sameworld.server.internal.store.SqlStore;
import io.netty.handler.ssl.JdkSslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** What works across nodes. They run in this process, and none fails. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ClusterTest {
    private static final String PAUSE = "pekko.cluster.failure-detector.acceptable-heartbeat-pause";
    private static final int FEW_SOCKETS = 16;
    private static final int SOME_ROOMS = Boolean.getBoolean("tests.long") ? 12 : 6;

    private final List<Plot> plots = Plot.some(3);
    private final Plot first = plots.get(0);
    private final Plot second = plots.get(1);
    private final List<Server> servers = new ArrayList<>();
    private final List<Client> clients = new ArrayList<>();
    private LocalPostgres postgres;
    private String database;
    private Path folder;
    private Path key;
    private int rooms;

    @BeforeAll
    void open(@TempDir Path temporary) throws Exception {
        // A busy machine must not be taken for a dead node.
        System.setProperty(PAUSE, "5 minutes");
        folder = temporary;
        key = Plot.newKey(folder);
        postgres = new LocalPostgres();
        database = postgres.newDatabase();
        servers.add(start(first, Limits.DEFAULT));
        servers.add(start(second, Limits.DEFAULT));
    }

    private Server start(Plot plot, Limits limits) {
        return start(plot, plots, limits);
    }

    private Server start(Plot plot, List<Plot> named, Limits limits) {
        Server server = Server.of(Bank.on(plot.port()))
                .data(folder)
                .adminPort(0)
                .limits(limits)
                .configure(plot.flags(named, database, key).toArray(String[]::new))
                .start();
        Plot.await("the node to be ready", plot::healthy);
        return server;
    }

    @AfterEach
    void leave() {
        clients.forEach(Client::close);
        clients.clear();
    }

    @AfterAll
    void close() throws IOException {
        servers.forEach(Server::close);
        postgres.close();
        System.clearProperty(PAUSE);
    }

    private Client join(Joining joining) {
        joining.timeout(Plot.PATIENCE);
        until("a join", () -> Plot.ifInTime(joining::join).map(clients::add).isPresent());
        return clients.get(clients.size() - 1);
    }

    private static Joining at(String url) {
        return Client.joining(Bank.SHARED, url).timeout(Plot.PATIENCE);
    }

    /** A player who has come through the first node into a new room on this one. */
    private Client joinOn(Plot node) {
        until("a room there", () -> Bank.nodeOf(join(at(first.room("room-" + ++rooms)))) == node.port());
        return clients.get(clients.size() - 1);
    }

    private void until(String what, BooleanSupplier condition) {
        Plot.await(what, () -> {
            clients.forEach(Client::update);
            return condition.getAsBoolean();
        });
    }

    private static int deposit(Client client) {
        return client.await(client.send(new Bank.Deposit(), Plot.PATIENCE));
    }

    private JsonNode admin(Server server, String method, String path, String body) {
        try {
            String token = Files.readString(folder.resolve(".admin-token")).strip();
            return new ObjectMapper()
                    .readTree(Plot.send(HttpRequest.newBuilder(
                                            server.inspector().orElseThrow().resolve(path))
                                    .header("Authorization", "Bearer " + token)
                                    .method(method, HttpRequest.BodyPublishers.ofString(body)))
                            .body());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void everyWayInLeadsToTheSameRoomAndTheSameGuest() {
        Client ann = joinOn(second);
        deposit(ann);

        Client again = join(at(second.room(ann.room())).credential(ann.credential()));
        Client host = join(servers.get(0).joining(Bank.SHARED, ann.room()));

        assertThat(again.player()).isEqualTo(ann.player());
        assertThat(deposit(again)).isEqualTo(2);
        assertThat(host.replica().exists(again.avatar())).isTrue();
    }

    @Test
    void rushThroughBothNodesMakesOnlyTheRoomsThatItNeeds() {
        Map<String, String> filter = Map.of("mode", "rush");

        IntStream.range(0, 13)
                .mapToObj(i -> at(plots.get(i % 2).game()).match(filter).joinAsync())
                .toList()
                .forEach(joining -> clients.add(joining.join()));

        for (Plot entrance : List.of(first, second)) {
            until(
                    "a list of them",
                    () -> at(entrance.game()).match(filter).listRooms().rooms().stream()
                            .map(RoomList.Room::players)
                            .toList()
                            .equals(List.of(1, 4, 4, 4)));
        }
    }

    @Test
    void privateRoomOnAnotherNodeHasItsOptionsAndItsCode() {
        Joining creating = at(first.game()).createPrivate().roomOptions(new Bank.Charter("thrift"));
        until("a room there", () -> Bank.nodeOf(join(creating)) == second.port());
        Client host = clients.get(clients.size() - 1);

        Client guest = join(at(first.game()).code(host.code().orElseThrow()));

        assertThat(guest.room()).isEqualTo(host.room());
        assertThat(guest.replica().singleton(Bank.Charter.class).motto()).isEqualTo("thrift");
    }

    @Test
    void searchWhoseOwnRoomIsRefusedEndsWhicheverNodeHadIt() {
        for (int i = 0; i < 8; i++) {
            Joining joining = at(first.game()).match(Map.of("try", "" + i)).roomOptions(new Bank.Charter("fraud"));

            assertThatThrownBy(() -> join(joining)).hasMessage("not with that motto");
        }
    }

    @Test
    void travellerCarriesTheirAccountToAnotherNodeOrIsRefusedThere() {
        String there = joinOn(second).room();
        Client ann = joinOn(first);
        deposit(ann);

        ann.await(ann.send(new Bank.Move(there), Plot.PATIENCE));
        until("the arrival", () -> ann.room().equals(there));

        assertThat(Bank.nodeOf(ann)).isEqualTo(second.port());
        assertThat(deposit(ann)).isEqualTo(2);

        until("a closed room", () -> Bank.nodeOf(join(at(first.room("closed-" + ++rooms)))) == first.port());
        ann.await(ann.send(new Bank.Move("closed-" + rooms), Plot.PATIENCE));
        until("the refusal", () -> ann.replica().singleton(Bank.Charter.class).equals(new Bank.Charter("no visitors")));

        assertThat(deposit(ann)).isEqualTo(3);
    }

    /** TravelBetweenNodesTest has the exact byte. This shows that the real transport takes so much. */
    @Test
    @Tag("edges")
    @Tag("long")
    void largestParcelCrossesAndALargerOneIsRefused() {
        String there = joinOn(second).room();
        Client ann = joinOn(first);

        travelWith(ann, there, 2 << 20);
        until(
                "the refusal",
                () -> ann.replica().singleton(Bank.Charter.class).motto().endsWith("limit of 2097152"));

        travelWith(ann, there, (2 << 20) - 2048);
        until("the arrival", () -> ann.room().equals(there));
        assertThat(servers.get(1).room(Bank.SHARED, there).orElseThrow().submit(tx -> tx.entities(Bank.Ingot.class)))
                .succeedsWithin(Plot.PATIENCE)
                .satisfies(ingots -> assertThat(ingots).hasSize(2));
    }

    private void travelWith(Client traveller, String room, int bytes) {
        byte[] half = new byte[bytes / 2];
        new Random(1).nextBytes(half);
        Bank.Ingot ingot = new Bank.Ingot(Bytes.copyOf(half));
        Player player = traveller.player();
        servers.get(0)
                .room(Bank.SHARED, traveller.room())
                .orElseThrow()
                .submit(tx -> {
                    tx.travel(player, room, tx.avatar(player), tx.spawn(ingot), tx.spawn(ingot));
                    return null;
                })
                .join();
    }

    @Test
    void banOnOneNodeHoldsOnTheOther() {
        Client eve = joinOn(second);
        String identity = admin(servers.get(1), "GET", "/api/rooms/bank/" + eve.room(), "")
                .at("/players/0/identity")
                .asText();

        admin(servers.get(0), "PUT", "/api/bans/" + identity, "{}");
        until("the kick", eve::closed);

        assertThatThrownBy(() -> join(at(second.room(eve.room())).credential(eve.credential())))
                .hasMessageContaining("banned");
    }

    @Test
    void newNodeGetsNewRoomsAndNoLiveOneAndHandsItsOwnOverWhenDrained() throws IOException {
        List<Disconnected> drops = new ArrayList<>();
        List<Client> old = IntStream.range(0, SOME_ROOMS)
                .mapToObj(i -> join(at(first.room("old-" + i))))
                .toList();
        old.forEach(client -> client.onDrop(drops::add));
        Plot third = plots.get(2);

        try (Server server = start(third, Limits.DEFAULT.withMaxConnections(FEW_SOCKETS))) {
            Client ann = joinOn(third);
            deposit(ann);
            for (Client client : old) {
                assertThat(Bank.nodeOf(join(at(third.room(client.room()))))).isEqualTo(Bank.nodeOf(client));
            }
            // A node that is slow to answer is listed without its rooms.
            until(
                    "a list with its one room",
                    () -> admin(servers.get(0), "GET", "/api/cluster", "")
                            .at("/2/rooms")
                            .findValuesAsText("room")
                            .equals(List.of(ann.room())));
            assertUnavailableWhenFull(third);

            admin(server, "POST", "/api/drain", "{\"seconds\": 600}");
            for (int i = 0; i < SOME_ROOMS; i++) {
                assertThat(Bank.nodeOf(join(at(third.room("while-draining-" + i)))))
                        .isNotEqualTo(third.port());
            }
            assertThat(Bank.nodeOf(join(at(first.room(ann.room()))))).isEqualTo(third.port());

            admin(server, "POST", "/api/drain", "{}");
            until("the hand-over", () -> Bank.nodeOf(ann) != third.port());
            assertThat(deposit(ann)).isEqualTo(2);
        }
        assertThat(drops).isEmpty();
    }

    @Test
    @Tag("long")
    void nodeThatNamesOnlyItselfJoinsAndWhenItIsFullItsRoomsOpenOnTheOthers() {
        Plot small = Plot.some(1).get(0);

        try (Server server = start(small, List.of(small), Limits.DEFAULT.withMaxRooms(1))) {
            Client ann = joinOn(small);

            for (int i = 0; i < 24; i++) {
                assertThat(Bank.nodeOf(join(at(small.room("overflow-" + i))))).isNotEqualTo(small.port());
            }
            assertThat(Bank.nodeOf(join(at(first.room(ann.room()))))).isEqualTo(small.port());
        }
    }

    /** A client that reconnects would give up if it were told "full", though its room may be on another node. */
    private static void assertUnavailableWhenFull(Plot node) throws IOException {
        List<Socket> crowd = new ArrayList<>();
        Disconnected refusal = null;
        while (refusal == null) {
            assertThat(crowd).hasSizeLessThan(10 * FEW_SOCKETS);
            Socket socket = new Socket(InetAddress.getLoopbackAddress(), node.port());
            crowd.add(socket);
            socket.getOutputStream().write("GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n".getBytes(UTF_8));
            assertThat(socket.getInputStream().read()).isPositive();
            refusal = catchThrowableOfType(Disconnected.class, at(node.game())::listRooms);
        }

        assertThat(refusal).hasMessageStartingWith("the server is full");
        assertThat(refusal.reason()).isEqualTo(Disconnected.Reason.UNAVAILABLE);

        for (Socket socket : crowd) {
            try (socket) {
                socket.shutdownOutput();
                socket.getInputStream().readAllBytes();
            }
        }
    }

    @Test
    void keptRoomThatIsTakenFromItsNodeOpensAgainUnasked() {
        List<RoomHandle> handles =
                servers.stream().map(server -> server.open(Bank.SHARED, "keep")).toList();
        until("the room to open", () -> handles.stream().anyMatch(ClusterTest::saves));
        RoomHandle holder =
                handles.stream().filter(ClusterTest::saves).findAny().orElseThrow();

        try (SqlStore store = Location.ofUrl(database).open(Access.WRITE)) {
            store.claim(new Store.RoomKey("bank", "keep"));
        }
        assertThat(saves(holder)).isFalse();

        until("the room to open again", () -> handles.stream().anyMatch(ClusterTest::saves));
        assertThat(handles).noneMatch(handle -> handle.closed().isDone());
    }

    private static boolean saves(RoomHandle room) {
        return room.submit(tx -> true).exceptionally(notHere -> false).join();
    }

    @Test
    void roomThatEveryNodeOpensIsOpenOnOne() {
        List<RoomHandle> handles =
                servers.stream().map(server -> server.open(Bank.SHARED, "hall")).toList();
        until("the room to open", () -> handles.stream().anyMatch(ClusterTest::saves));

        List<Integer> sites = handles.stream()
                .map(hall -> hall.submit(tx -> tx.singleton(Bank.Site.class).node()))
                .map(answer -> answer.exceptionally(elsewhere -> 0))
                .map(CompletableFuture::join)
                .toList();

        assertThat(sites).containsExactlyInAnyOrder(0, Bank.nodeOf(join(at(first.room("hall")))));
    }

    @Test
    void nodesPortKeepsOnlyThoseWithTheKey() throws Exception {
        Path stranger = Plot.newKey(folder.resolve("stranger"));

        assertThat(isKept(SslContextBuilder.forClient().keyManager(key.toFile(), key.toFile()), 500))
                .isTrue();
        assertThat(isKept(SslContextBuilder.forClient().keyManager(stranger.toFile(), stranger.toFile()), 60_000))
                .isFalse();
        assertThat(isKept(SslContextBuilder.forClient(), 60_000)).isFalse();
    }

    private boolean isKept(SslContextBuilder caller, int forMillis) throws IOException {
        JdkSslContext tls = (JdkSslContext)
                caller.sslProvider(SslProvider.JDK).trustManager(key.toFile()).build();
        try (Socket socket = tls.context().getSocketFactory().createSocket("127.0.0.1", first.clusterPort())) {
            socket.setSoTimeout(forMillis);
            return socket.getInputStream().read() >= 0;
        } catch (SocketTimeoutException stillOpen) {
            return true;
        } catch (IOException closed) {
            return false;
        }
    }

    @Test
    void nodeThatCannotWorkSaysWhy() {
        List<String> flags = first.flags(plots, database, key);
        flags.set(1, "0");

        assertThatThrownBy(Server.of(Bank.SHARED).configure(flags.toArray(String[]::new))::start)
                .hasMessageStartingWith("cannot listen for other nodes on 127.0.0.1 port " + first.clusterPort());
        flags.set(3, "jdbc:sqlite:" + folder.resolve("saves.db"));
        assertThatThrownBy(Server.of(Bank.SHARED).configure(flags.toArray(String[]::new))::start)
                .hasMessage("a cluster's nodes share PostgreSQL; set database to its URL");
        assertThatThrownBy(() -> Server.of(Bank.SHARED).configure("--cluster-nodes", "127.0.0.1"))
                .hasMessageContaining("it needs cluster.key; make that file with 'openssl");
        assertThatThrownBy(() -> Server.of(Bank.SHARED).configure("--cluster-key", key.toString()))
                .hasMessageContaining("it needs cluster.nodes");
        assertThatThrownBy(() -> Server.of(Bank.SHARED).configure("--cluster-nodes", "ws://a/"))
                .hasMessageContaining("each node is HOST or HOST:PORT");
    }
}
