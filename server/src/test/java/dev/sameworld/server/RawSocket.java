package dev.sameworld.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Disconnected;
import dev.sameworld.Game;
import dev.sameworld.Player;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.message.Hello;
import dev.sameworld.internal.message.Join;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.Close;
import dev.sameworld.internal.wire.Protocol;
import dev.sameworld.internal.wire.Section;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** A peer that writes whatever bytes a test gives it, and reads only when it is told to. */
final class RawSocket implements AutoCloseable {
    static final int FINAL = 0x80;
    static final int CONTINUATION = 0;
    static final int TEXT = 1;
    static final int BINARY = 2;
    static final int CLOSE = 8;
    static final int PING = 9;
    static final int PONG = 10;

    static final String UPGRADE = "Connection: Upgrade\r\nUpgrade: websocket\r\n";
    static final String KEY = "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";

    record Response(int status, Map<String, String> headers, String body) {}

    @SuppressWarnings("ArrayRecordComponent")
    record Frame(int opcode, byte[] payload) {}

    private final Socket socket;
    private final DataInputStream in;
    private String upgradeHeaders = "";

    RawSocket(Server server) throws IOException {
        this(server.port());
    }

    RawSocket(int port) throws IOException {
        this(new Socket(), port);
    }

    RawSocket(Socket unconnected, int port) throws IOException {
        socket = unconnected;
        // Small, so that a test of a peer that does not read has less to fill.
        socket.setReceiveBufferSize(64 << 10);
        socket.setTcpNoDelay(true);
        socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    }

    void write(byte[] bytes) throws IOException {
        socket.getOutputStream().write(bytes);
    }

    void write(String text) throws IOException {
        write(text.getBytes(ISO_8859_1));
    }

    static String request(String method, String path, String headers) {
        return method + " " + path + " HTTP/1.1\r\nHost: test\r\n" + headers + "\r\n";
    }

    Response get(String path) throws IOException {
        write(request("GET", path, ""));
        return response();
    }

    Response response() throws IOException {
        Response head = head();
        int length = Integer.parseInt(head.headers().getOrDefault("content-length", "0"));
        return new Response(head.status(), head.headers(), new String(in.readNBytes(length), ISO_8859_1));
    }

    Response head() throws IOException {
        int status = Integer.parseInt(line().split(" ", 3)[1]);
        Map<String, String> headers = new HashMap<>();
        for (String line = line(); !line.isEmpty(); line = line()) {
            String[] header = line.split(": ", 2);
            headers.put(header[0].toLowerCase(Locale.ROOT), header[1]);
        }
        return new Response(status, headers, "");
    }

    private String line() throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next; (next = in.readUnsignedByte()) != '\n'; ) {
            line.append((char) next);
        }
        return line.toString().strip();
    }

    /** Blocks until the server ends the connection, and returns how many bytes came first. */
    long drain() throws IOException {
        long count = 0;
        try {
            while (in.read() >= 0) {
                count++;
            }
            return count;
        } catch (SocketException reset) {
            return count;
        }
    }

    RawSocket withHeader(String header) {
        upgradeHeaders += header + "\r\n";
        return this;
    }

    Response upgrade(Game game) throws IOException {
        return upgrade(game, "lobby");
    }

    Response upgrade(Game game, String room) throws IOException {
        String offers = "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Extensions: permessage-deflate\r\n";
        write(request("GET", "/" + game.name() + "/" + room, UPGRADE + KEY + offers + upgradeHeaders));
        Response response = head();
        assertThat(response.status()).isEqualTo(101);
        return response;
    }

    void askToJoin(Game game) throws IOException {
        upgrade(game);
        send(hello());
        expect(Section.SCHEMA);
        send(Join.of("").encode(GameDefinition.of(game).schema()));
    }

    Player join(Game game) throws IOException {
        askToJoin(game);
        return new Player(expect(Section.WELCOME).uint());
    }

    /** Returns the rest of the next message. Being turned away is a failure of the link. */
    BitReader expect(Section expected) throws IOException {
        BitReader message = new BitReader(frame().payload());
        Section section = Section.read(message);
        if (section == Section.CLOSE) {
            throw new IOException(Close.read(message));
        }
        assertThat(section).isEqualTo(expected);
        return message;
    }

    static byte[] hello() {
        return new Hello(Protocol.VERSION, "").encode();
    }

    void send(byte[] message) throws IOException {
        send(FINAL | BINARY, message);
    }

    /** The mask is all zeros, which leaves the payload as it is. */
    void send(int firstByte, byte[] payload) throws IOException {
        ByteBuffer frame = ByteBuffer.allocate(14 + payload.length).put((byte) firstByte);
        if (payload.length < 126) {
            frame.put((byte) (0x80 | payload.length));
        } else if (payload.length <= 0xFFFF) {
            frame.put((byte) 0xFE).putShort((short) payload.length);
        } else {
            frame.put((byte) 0xFF).putLong(payload.length);
        }
        frame.putInt(0).put(payload);
        socket.getOutputStream().write(frame.array(), 0, frame.position());
    }

    Frame frame() throws IOException {
        int opcode = in.readUnsignedByte() & 0xF;
        int length = in.readUnsignedByte();
        if (length >= 126) {
            length = length == 126 ? in.readUnsignedShort() : Math.toIntExact(in.readLong());
        }
        return new Frame(opcode, in.readNBytes(length));
    }

    Section nextSection() throws IOException {
        return Section.read(new BitReader(frame().payload()));
    }

    /** Reads to the end, which must be the protocol's CLOSE, then WebSocket's, then the stream's. */
    Disconnected.Reason closeReason() throws IOException {
        return lastWords().reason();
    }

    Disconnected lastWords() throws IOException {
        byte[] last = {};
        for (Frame frame = frame(); frame.opcode() != CLOSE; frame = frame()) {
            last = frame.payload();
        }
        assertThat(in.read()).isEqualTo(-1);
        BitReader close = new BitReader(last);
        assertThat(Section.read(close)).isEqualTo(Section.CLOSE);
        return Close.read(close);
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
