package dev.sameworld.cluster;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Disconnected;
import dev.sameworld.server.Ports;
import dev.sameworld.server.internal.tls.NodeKeys;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The ports and settings of one node. Ports are chosen beforehand, as nodes name each other and come back at the same ones. */
public record Plot(int port, int clusterPort) {
    /** Only a failing test waits this long. */
    public static final Duration PATIENCE = Duration.ofMinutes(4);

    private static final HttpClient HTTP = HttpClient.newHttpClient();

    /** In the order of their cluster ports. */
    public static List<Plot> some(int count) {
        return Stream.generate(() -> new Plot(Ports.reserve(), Ports.reserve()))
                .limit(count)
                .sorted(Comparator.comparingInt(Plot::clusterPort))
                .toList();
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

    /** It is asked over and over while a node starts, so it does without the costly {@link HttpClient}. */
    boolean healthy() {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.setSoTimeout(2000);
            socket.getOutputStream().write("GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n".getBytes(US_ASCII));
            String ok = "HTTP/1.1 200";
            return new String(socket.getInputStream().readNBytes(ok.length()), US_ASCII).equals(ok);
        } catch (IOException down) {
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

    /** A first join is not repeated for the game, and a node that is busy or has been paused may be too slow for it. */
    static <T> Optional<T> ifInTime(Supplier<T> join) {
        try {
            return Optional.of(join.get());
        } catch (Disconnected why) {
            if (why.reason() != Disconnected.Reason.UNAVAILABLE && why.reason() != Disconnected.Reason.TIMED_OUT) {
                throw why;
            }
            return Optional.empty();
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
