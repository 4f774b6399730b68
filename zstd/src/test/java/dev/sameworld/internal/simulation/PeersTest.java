package dev.sameworld.internal.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.client.Client;
import dev.sameworld.client.Simulator;
import dev.sameworld.internal.simulation.Station.Waiting;
import dev.sameworld.server.Server;
import dev.sameworld.testkit.TestClient;
import dev.sameworld.testkit.TestRoom;
import dev.sameworld.zstd.ZstdProbe;
import dev.sameworld.zstd.internal.ZstdCodec;
import java.io.File;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.slf4j.Logger;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class PeersTest {
    /** The whole engine once more, less this module. */
    private static URLClassLoader plain;

    /** One side of a game, in whichever loader it was made. */
    public static final class Peer
            implements LongSupplier, ToIntFunction<String>, Function<ToIntFunction<String>, Integer> {
        /** The bytes of ten ticks of streaming, with both sides here. */
        @Override
        public long getAsLong() {
            TestRoom room = TestRoom.of(Station.GAME);
            room.run(tx -> Station.addPassengers(tx, 1000));
            TestClient ann = room.join("ann");
            long before = ann.bytesReceived();
            room.tick(10);
            return ann.bytesReceived() - before;
        }

        /** Joins, spoils its list, and returns how many rows streaming has put back. */
        @Override
        public int applyAsInt(String url) {
            try (Client client = Client.joining(Station.GAME, url)
                    .reconnectFor(Duration.ZERO)
                    .timeout(Duration.ofMinutes(1))
                    .join()) {
                Entity list = client.replica().entities(Waiting.class).get(0);
                client.simulator().corrupt(list, new Waiting(List.of()));
                long until = client.replica().step() + 10;
                do {
                    client.update(Duration.ofMillis(20));
                } while (!client.closed()
                        && (client.replica().step() < until
                                || client.replica()
                                        .get(list, Waiting.class)
                                        .rows()
                                        .isEmpty()));
                client.disconnection().ifPresent(why -> {
                    throw why;
                });
                return client.simulator().state() == Simulator.State.STREAMING
                        ? client.replica().get(list, Waiting.class).rows().size()
                        : -1;
            }
        }

        /** Serves for as long as the client plays. */
        @Override
        public Integer apply(ToIntFunction<String> client) {
            Game game = Station.GAME.toBuilder()
                    .onOpen(tx -> Station.addPassengers(tx, 1000))
                    .build();
            try (Server server = Server.of(game).host("127.0.0.1").port(0).start()) {
                return client.applyAsInt(server.url(game, "hall"));
            }
        }
    }

    private static Path homeOf(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }

    @BeforeAll
    static void loadWithoutTheModule() throws Exception {
        List<URL> path = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (!List.of(homeOf(ZstdCodec.class), homeOf(Zstd.class))
                    .contains(Path.of(entry).toAbsolutePath())) {
                path.add(Path.of(entry).toUri().toURL());
            }
        }
        plain = new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    private static <T> T plainPeer() throws Exception {
        return (T) plain.loadClass(Peer.class.getName()).getConstructor().newInstance();
    }

    @AfterAll
    static void unload() throws Exception {
        plain.close();
    }

    @Test
    void peersThatBothHaveTheModuleUseIt() throws Exception {
        LongSupplier without = plainPeer();

        assertThat(new Peer().getAsLong()).isLessThan(without.getAsLong() / 2);
        assertThat(new Peer().apply(new Peer())).isEqualTo(1000);
    }

    @Test
    void clientWithoutTheModuleIsStreamedTo() throws Exception {
        ToIntFunction<String> client = plainPeer();

        assertThat(new Peer().apply(client)).isEqualTo(1000);
    }

    @Test
    void serverWithoutTheModuleStreams() throws Exception {
        Function<ToIntFunction<String>, Integer> server = plainPeer();

        assertThat(server.apply(new Peer())).isEqualTo(1000);
    }

    @Test
    void moduleIsFoundOnTheModulePath() throws Exception {
        Process java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "--module-path",
                        Stream.of(Game.class, ZstdCodec.class, Zstd.class, Logger.class, NullMarked.class)
                                .map(type -> homeOf(type).toString())
                                .collect(Collectors.joining(File.pathSeparator)),
                        "--add-modules=dev.sameworld.core",
                        "--add-exports=dev.sameworld.core/dev.sameworld.internal.simulation=ALL-UNNAMED",
                        "--class-path",
                        homeOf(ZstdProbe.class).toString(),
                        ZstdProbe.class.getName())
                .redirectErrorStream(true)
                .start();

        assertThat(new String(java.getInputStream().readAllBytes(), UTF_8))
                .contains("module dev.sameworld.zstd: all aboard");
        assertThat(java.waitFor()).isZero();
    }
}
