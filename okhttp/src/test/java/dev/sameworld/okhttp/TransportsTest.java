package dev.sameworld.okhttp;

import static dev.sameworld.okhttp.FarEnd.BINARY;
import static dev.sameworld.okhttp.FarEnd.CLOSE;
import static dev.sameworld.okhttp.FarEnd.FINAL;
import static dev.sameworld.okhttp.FarEnd.MORE;
import static dev.sameworld.okhttp.FarEnd.PING;
import static dev.sameworld.okhttp.FarEnd.PONG;
import static dev.sameworld.okhttp.FarEnd.TEXT;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.sameworld.Disconnected;
import dev.sameworld.Disconnected.Reason;
import dev.sameworld.client.Transport;
import dev.sameworld.client.internal.JdkTransport;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import okhttp3.OkHttpClient;
import okhttp3.tls.HandshakeCertificates;
import okhttp3.tls.HeldCertificate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** The two transports behave alike. */
@ParameterizedClass
@MethodSource("transports")
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class TransportsTest implements Transport.Listener {
    private static final int BATCH_BYTES = 16_384;

    /** No power of two, so that a buffer that doubles does not land on the limit by luck. */
    private static final int FRAGMENT_BYTES = 1_000_000;

    private final Transport transport;
    private final ServerSocket server = new ServerSocket(0, 128, InetAddress.getLoopbackAddress());
    private final String address = "127.0.0.1:" + server.getLocalPort();
    private final List<FarEnd> accepted = new ArrayList<>();
    private final BlockingQueue<byte[]> messages = new LinkedBlockingQueue<>();
    private final CompletableFuture<Disconnected> ending = new CompletableFuture<>();
    private volatile boolean heardOnADaemon;

    TransportsTest(Transport transport) throws IOException {
        this.transport = transport;
    }

    static Stream<Named<Transport>> transports() {
        return Stream.of(Named.of("JDK", new JdkTransport()), Named.of("OkHttp", new OkHttpTransport()));
    }

    @Override
    public void onMessage(byte[] message) {
        heardOnADaemon = Thread.currentThread().isDaemon();
        messages.add(message);
    }

    @Override
    public void onClose(Disconnected why) {
        ending.complete(why);
    }

    @AfterEach
    void closeAll() throws IOException {
        for (FarEnd each : accepted) {
            each.close();
        }
        server.close();
    }

    private Transport.Channel open() {
        return transport.open(URI.create("ws://" + address + "/game/a%20room?key=1"), this);
    }

    private FarEnd accept() throws IOException {
        FarEnd far = new FarEnd(server.accept());
        accepted.add(far);
        return far;
    }

    private FarEnd connected() throws Exception {
        open();
        return accept().upgrade("");
    }

    private void assertEnds(Reason reason, String words) {
        assertThat(ending.join().reason()).isEqualTo(reason);
        assertThat(ending.join()).hasMessageContaining(words);
    }

    @Test
    void asksForItsAddressAndNoExtension() throws Exception {
        open();
        FarEnd far = accept();

        assertThat(far.requestLine).isEqualTo("GET /game/a%20room?key=1 HTTP/1.1");
        assertThat(far.headers).doesNotContainKeys("Sec-WebSocket-Extensions", "Origin");
    }

    @Test
    void whatIsSentBeforeTheLinkIsUpGoesInOrderAndBeforeTheClose() throws Exception {
        Transport.Channel channel = open();
        channel.send(new byte[] {1});
        channel.send(new byte[] {2});
        channel.close();
        FarEnd far = accept().upgrade("");

        assertThat(far.frame().payload()).containsExactly(1);
        assertThat(far.frame().payload()).containsExactly(2);
        assertThat(far.frame().head()).isEqualTo(FINAL | CLOSE);
    }

    @Test
    void fragmentsArriveWholeAndPingsAreAnswered() throws Exception {
        FarEnd far = connected();
        far.send(BINARY, (byte) 1);
        far.send(FINAL | PING, (byte) 7);
        far.send(FINAL | MORE, (byte) 2);

        assertThat(messages.take()).containsExactly(1, 2);
        assertThat(far.frame().head()).isEqualTo(FINAL | PONG);
        assertThat(heardOnADaemon).as("it does not keep the program alive").isTrue();
    }

    @Test
    void serversCloseFollowsItsMessagesAndIsAnswered() throws Exception {
        FarEnd far = connected();
        far.send(FINAL | BINARY, (byte) 1);
        far.send(FINAL | CLOSE, (byte) 0x03, (byte) 0xE8);

        assertEnds(Reason.CONNECTION_LOST, "the connection was closed");
        assertThat(messages).hasSize(1);
        assertThat(far.frame().head()).isEqualTo(FINAL | CLOSE);
    }

    /** The link is quiet, as the JDK can lose a cut that closely follows a message. A client then learns of it by the silence. */
    @Test
    void cutIsALostConnection() throws Exception {
        open().send(new byte[1]);
        FarEnd far = accept().upgrade("");
        far.frame();
        far.close();

        assertEnds(Reason.CONNECTION_LOST, "the connection was");
    }

    @Test
    void textEndsTheLink() throws Exception {
        connected().send(FINAL | TEXT, (byte) 'a');

        assertEnds(Reason.MALFORMED, address + " sent text, so it is not a Sameworld server");
    }

    @Test
    void closedPortIsNamed() throws Exception {
        // It holds the port without listening, so that no other test's server takes it.
        try (Socket holder = new Socket()) {
            holder.bind(new InetSocketAddress(server.getInetAddress(), 0));
            String closed = "127.0.0.1:" + holder.getLocalPort();
            transport.open(URI.create("ws://" + closed + "/game/room"), this);

            assertEnds(Reason.CONNECTION_LOST, "cannot connect to " + closed + ": nothing is listening there");
        }
    }

    @Test
    void portThatCannotExistGoesToTheListenerToo() {
        transport.open(URI.create("ws://127.0.0.1:0/game/room"), this).send(new byte[1]);

        assertEnds(Reason.CONNECTION_LOST, "cannot connect to 127.0.0.1:0");
    }

    @Test
    void tlsWorksOnlyWithACertificateThatIsTrusted() throws Exception {
        HeldCertificate own = new HeldCertificate.Builder()
                .addSubjectAlternativeName("127.0.0.1")
                .build();
        HandshakeCertificates tls = new HandshakeCertificates.Builder()
                .heldCertificate(own)
                .addTrustedCertificate(own.certificate())
                .build();
        Transport trusting = transport instanceof JdkTransport
                ? new JdkTransport(
                        HttpClient.newBuilder().sslContext(tls.sslContext()).build())
                : new OkHttpTransport(new OkHttpClient.Builder()
                        .sslSocketFactory(tls.sslSocketFactory(), tls.trustManager())
                        .build());

        try (ServerSocket secure =
                tls.sslContext().getServerSocketFactory().createServerSocket(0, 8, server.getInetAddress())) {
            URI url = URI.create("wss://127.0.0.1:" + secure.getLocalPort() + "/game/room");
            trusting.open(url, this);
            accepted.add(new FarEnd(secure.accept()).upgrade(""));
            accepted.get(0).send(FINAL | BINARY, (byte) 1);
            assertThat(messages.take()).containsExactly(1);

            transport.open(url, this);
            assertThatIOException().isThrownBy(() -> new FarEnd(secure.accept()));
            assertEnds(Reason.CONNECTION_LOST, "its certificate is not from an authority");
        }
    }

    @Test
    void redirectIsNotFollowed() throws Exception {
        open();
        accept().answer("302 Found", "Location: http://" + address + "/other\r\nContent-Length: 0\r\n");

        assertEnds(Reason.CONNECTION_LOST, "it answered with HTTP status 302");
    }

    @Test
    void compressionThatWasNotOfferedIsRefused() throws Exception {
        open();
        accept().upgrade("Sec-WebSocket-Extensions: permessage-deflate\r\n");

        assertEnds(Reason.CONNECTION_LOST, "cannot connect to " + address);
    }

    /** Sends so many bytes of a message, on a thread of its own. Each fragment starts with its number. */
    private static void stream(FarEnd far, int bytes, boolean whole) {
        new Thread(() -> {
                    try {
                        for (int sent = 0; sent < bytes; sent += FRAGMENT_BYTES) {
                            byte[] fragment = new byte[Math.min(FRAGMENT_BYTES, bytes - sent)];
                            fragment[0] = (byte) (sent / FRAGMENT_BYTES);
                            boolean last = whole && sent + fragment.length == bytes;
                            far.send((sent == 0 ? BINARY : MORE) | (last ? FINAL : 0), fragment);
                        }
                    } catch (IOException hungUp) {
                        // The test sees what the client made of it.
                    }
                })
                .start();
    }

    @Test
    @Tag("edges")
    void messageAtTheLimitArrivesAndCountsNothingAgainstTheNext() throws Exception {
        FarEnd far = connected();
        for (int bytes : new int[] {64 << 20, 2 << 20}) {
            stream(far, bytes, true);
            byte[] message = messages.take();

            assertThat(message.length).isEqualTo(bytes);
            for (int at = 0; at < bytes; at += FRAGMENT_BYTES) {
                assertThat(message[at]).isEqualTo((byte) (at / FRAGMENT_BYTES));
            }
        }
    }

    @Test
    @Tag("edges")
    void messageOneByteOverTheLimitEndsTheLink() throws Exception {
        stream(connected(), (64 << 20) + 1, true);

        assertEnds(Reason.TOO_LARGE, "a message's size of 67108865");
        assertThat(messages.size()).isZero();
    }

    /** OkHttp's transport counts the socket's bytes, and allows 1 MiB for what is not the message. */
    @Test
    @Tag("edges")
    void messageThatNeverEndsEndsTheLinkSoonAfterTheLimit() throws Exception {
        stream(connected(), 65 << 20, false);

        assertEnds(Reason.TOO_LARGE, "a message's size");
    }

    /** Until the upgrade nothing leaves, so no buffer of the system's blurs the edge. */
    private Transport.Channel openWithAFullBacklog() {
        Transport.Channel channel = open();
        for (int i = 0; i < (64 << 20) / BATCH_BYTES; i++) {
            byte[] batch = new byte[BATCH_BYTES];
            batch[0] = (byte) i;
            channel.send(batch);
        }
        return channel;
    }

    @Test
    @Tag("edges")
    void backlogAtTheLimitGoesInOrderAndMakesRoomForMore() throws Exception {
        Transport.Channel channel = openWithAFullBacklog();
        FarEnd far = accept().upgrade("");
        for (int i = 0; i < (64 << 20) / BATCH_BYTES; i++) {
            assertThat(far.frame().payload()[0]).isEqualTo((byte) i);
        }
        channel.send(new byte[] {7});

        assertThat(far.frame().payload()).containsExactly(7);
        assertThat(ending).isNotDone();
    }

    @Test
    @Tag("edges")
    void backlogOneByteOverTheLimitEndsTheLink() {
        openWithAFullBacklog().send(new byte[1]);

        assertEnds(Reason.TOO_SLOW, "the server has stopped reading");
    }

    @Test
    void moreThan64LinksAreOpenAtOnce() throws Exception {
        for (int i = 0; i < 70; i++) {
            connected().send(FINAL | BINARY, (byte) i);

            assertThat(messages.take()).containsExactly(i);
        }
    }

    @Test
    @Tag("long")
    void closeThatIsNeverAnsweredLetsGoOfTheSocket() throws Exception {
        Transport.Channel channel = open();
        FarEnd far = accept().upgrade("");
        channel.close();

        assertThat(CompletableFuture.runAsync(far::awaitHangUp)).succeedsWithin(30, SECONDS);
    }
}
