package dev.sameworld.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.server.internal.tls.NodeKeys;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The ports and settings of one node. Ports are chosen beforehand, as nodes name each other and come back at the same ones. */
public record Plot(int port, int clusterPort) {
    /** Only a failing test waits this long. */
    public static final Duration PATIENCE = Duration.ofMinutes(4);

    private static final HttpClient HTTP = HttpClient.newHttpClient();

    /** Below the ports that systems pick for themselves, so no socket takes that of a node while it is down. */
    private static int nextPort = ThreadLocalRandom.current().nextInt(10_000, 30_000);

    public static List<Plot> some(int count) {
        return Stream.generate(() -> new Plot(freePort(), freePort()))
                .limit(count)
                .toList();
    }

    private static synchronized int freePort() {
        while (true) {
            try (ServerSocket trial = new ServerSocket(nextPort++, 1, InetAddress.getLoopbackAddress())) {
                return trial.getLocalPort();
            } catch (IOException taken) {
                assertThat(nextPort).isLessThan(32_768);
            }
        }
    }

    /** Makes a key as an operator is told to. */
    public static Path newKey(Path folder) throws IOException {
        Process openssl = new ProcessBuilder(NodeKeys.RECIPE.split(" "))
                .directory(Files.createDirectories(folder).toFile())
                .start();
        assertThat(openssl.onExit().join().exitValue()).isZero();
        return folder.resolve("cluster.pem");
    }

    List<String> flags(List<Plot> all, String database, Path key) {
        String nodes = all.stream().map(node -> "127.0.0.1:" + node.clusterPort).collect(Collectors.joining(","));
        return new ArrayList<>(List.of(
                "--port",
                "" + port,
                "--database",
                database,
                "--cluster-port",
                "" + clusterPort,
                "--cluster-nodes",
                nodes,
                "--cluster-key",
                key.toString()));
    }

    String game() {
        return "ws://127.0.0.1:" + port + "/bank";
    }

    String room(String name) {
        return game() + "/" + name;
    }

    boolean healthy() {
        try {
            HttpRequest.Builder health = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/health"));
            return send(health.timeout(Duration.ofSeconds(2))).statusCode() == 200;
        } catch (UncheckedIOException down) {
            return false;
        }
    }

    static HttpResponse<String> send(HttpRequest.Builder request) {
        try {
            return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    public static void await(String what, BooleanSupplier condition) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            assertThat(Duration.ofNanos(System.nanoTime() - start)).as(what).isLessThan(PATIENCE);
            LockSupport.parkNanos(20_000_000);
        }
    }
}
