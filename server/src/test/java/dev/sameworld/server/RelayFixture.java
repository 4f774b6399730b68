package dev.sameworld.server;

import static dev.sameworld.server.RawSocket.KEY;
import static dev.sameworld.server.RawSocket.UPGRADE;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Limits;
import dev.sameworld.server.RawSocket.Frame;
import dev.sameworld.server.RawSocket.Response;
import dev.sameworld.server.internal.isle.Dialect;
import dev.sameworld.server.internal.isle.RunningRelay;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HexFormat;

/** An isle-portable relay on a free loopback port. */
abstract class RelayFixture extends LoopbackFixture {
    static final HexFormat HEX = HexFormat.of();
    static final String HANDSHAKE = UPGRADE + KEY + "Sec-WebSocket-Version: 13\r\n";

    RunningRelay relay;

    void startRelay(Dialect dialect, Limits limits) {
        relay = closeLater(new RunningRelay("127.0.0.1", 0, dialect, limits));
    }

    /** No ping of its own comes between the frames that a test expects. */
    void startRelay() {
        startRelay(Dialect.HEADER_14, Limits.DEFAULT.withIdleTimeout(Duration.ofHours(1)));
    }

    RawSocket connect() throws IOException {
        return closeLater(new RawSocket(relay.address().getPort()));
    }

    /** As the native client does, it gives a Host and an Origin with no port. */
    RawSocket askToEnter(String path) throws IOException {
        RawSocket raw = connect();
        raw.write("GET " + path + " HTTP/1.1\r\nHost: 127.0.0.1\r\nOrigin: http://127.0.0.1\r\n" + HANDSHAKE + "\r\n");
        return raw;
    }

    /** Reads past the id and the host. */
    RawSocket enter(String path, int expectedId) throws IOException {
        RawSocket raw = askToEnter(path);
        assertThat(raw.head().status()).isEqualTo(101);
        assertThat(next(raw)).isEqualTo("ff%02x000000".formatted(expectedId));
        assertThat(next(raw)).startsWith("04");
        return raw;
    }

    Response call(String method, String path, String body) throws IOException {
        RawSocket raw = connect();
        raw.write(RawSocket.request(method, path, "Content-Length: " + body.length() + "\r\n") + body);
        return raw.response();
    }

    Response get(String path) throws IOException {
        return connect().get(path);
    }

    /** The next message in hexadecimal. Pings on the way are answered. */
    static String next(RawSocket raw) throws IOException {
        Frame frame = raw.frame();
        for (; frame.opcode() == RawSocket.PING; frame = raw.frame()) {
            raw.send(RawSocket.FINAL | RawSocket.PONG, frame.payload());
        }
        assertThat(frame.opcode()).isEqualTo(RawSocket.BINARY);
        return HEX.formatHex(frame.payload());
    }

    /** Reads to the close frame, and returns its code and reason. */
    static String farewell(RawSocket raw) throws IOException {
        Frame frame = raw.frame();
        while (frame.opcode() != RawSocket.CLOSE) {
            frame = raw.frame();
        }
        ByteBuffer payload = ByteBuffer.wrap(frame.payload());
        return payload.getShort() + " " + US_ASCII.decode(payload);
    }
}
