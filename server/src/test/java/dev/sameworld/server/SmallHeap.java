package dev.sameworld.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Disconnected;
import dev.sameworld.client.Client;
import dev.sameworld.client.Joining;
import dev.sameworld.client.internal.JdkTransport;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.SSLContext;

/** A server of {@link Fort} on loopback, in a process with a heap of 256 MB that ends if it runs out. */
final class SmallHeap implements AutoCloseable {
    final int port;

    /** Null unless it speaks TLS. */
    final SSLContext tls;

    private final Process process;
    private final BufferedReader output;
    private final Path errors;

    private SmallHeap(Path folder, String collector, SSLContext tls, List<String> flags) throws IOException {
        List<String> options = List.of(
                "-Xmx256m",
                "-XX:+ExitOnOutOfMemoryError",
                "-XX:+Use" + collector + "GC",
                "-XX:TieredStopAtLevel=" + (Boolean.getBoolean("tests.long") ? 4 : 1));
        // Raw players send no heartbeat.
        List<String> all = new ArrayList<>(List.of("--limits-idle-timeout-seconds=600", "--admin-enabled=false"));
        all.addAll(flags);
        this.tls = tls;
        this.errors = Files.createTempFile(folder, "errors", "");
        this.process = Jvm.of(options, Fort.class, all.toArray(String[]::new))
                .directory(folder.toFile())
                .redirectError(errors.toFile())
                .start();
        this.output = process.inputReader(UTF_8);
        this.port = (int) answer();
    }

    static SmallHeap plain(Path folder, String collector, String... flags) throws IOException {
        return new SmallHeap(folder, collector, null, List.of(flags));
    }

    static SmallHeap secure(Path folder, String... flags) throws Exception {
        OpenSsl.certify(folder);
        SSLContext context = OpenSsl.trusting(folder.resolve("chain.pem"));
        List<String> all = new ArrayList<>(List.of("--tls-certificate=chain.pem", "--tls-key=key.pem"));
        all.addAll(List.of(flags));
        return new SmallHeap(folder, "Serial", context, all);
    }

    private long answer() throws IOException {
        String line = output.readLine();
        assertThat(line).as(Files.readString(errors)).matches("\\d+");
        return Long.parseLong(line);
    }

    /** It speaks TLS if the server does. */
    RawSocket connect() throws IOException {
        return new RawSocket(tls == null ? new Socket() : tls.getSocketFactory().createSocket(), port);
    }

    /** A client that reconnected would hide a drop. */
    Client join(String room) {
        Joining joining =
                Client.joining(Fort.GAME, (tls == null ? "ws" : "wss") + "://127.0.0.1:" + port + "/fort/" + room);
        if (tls != null) {
            joining = joining.transport(
                    new JdkTransport(HttpClient.newBuilder().sslContext(tls).build()));
        }
        return joining.reconnectFor(Duration.ZERO).join();
    }

    /** Waits for memory or a seat to be given back. */
    Client joinOnceThereIsRoom(String room) throws InterruptedException {
        while (true) {
            try {
                return join(room);
            } catch (Disconnected notYet) {
                assertThat(process.isAlive()).as("the server runs").isTrue();
                Thread.sleep(50);
            }
        }
    }

    /** Running out of direct memory does not end a JVM, so it is held to half of what it may have. */
    void assertWithinItsMemory() throws IOException {
        process.getOutputStream().write('\n');
        process.getOutputStream().flush();
        assertThat(answer()).as("the most direct memory").isLessThan(128 << 20);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
