package dev.sameworld.server.internal.net;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.sameworld.Limits;
import dev.sameworld.fuzz.Tape;
import dev.sameworld.internal.wire.BitWriter;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Plays a tape to a port: RAW entries as they are, and a MESSAGE in a WebSocket frame. */
public final class EmbeddedPort {
    public static final int BINARY = 0x82;

    private EmbeddedPort() {}

    /** Returns whether every link was answered with a yes, and stayed open. */
    public static boolean play(byte[] tape, Service service, Entrance entrance, Runnable tick) {
        Sockets port = new Sockets(service, Limits.DEFAULT, entrance, Runnable::run);
        Map<Integer, EmbeddedSocket> links = new TreeMap<>();
        Tape.play(tape, tick, entry -> {
            EmbeddedSocket link = links.computeIfAbsent(entry.link(), number -> new EmbeddedSocket(port));
            switch (entry.kind()) {
                case RAW -> link.hear(entry.content());
                case MESSAGE -> link.hear(frame(BINARY, entry.content()));
                case LOST -> requireNonNull(links.remove(entry.link())).hangUp();
                default -> {}
            }
            links.values().forEach(EmbeddedSocket::runPendingTasks);
        });
        return links.values().stream().map(EmbeddedSocket::hangUp).reduce(true, Boolean::logicalAnd);
    }

    /** Its mask is zeros, so the content is plain to see and to mutate. */
    public static byte[] frame(int firstByte, byte[] content) {
        BitWriter out = new BitWriter().octet(firstByte).bit(true);
        if (content.length < 126) {
            out.bits(content.length, 7);
        } else {
            out.bits(126, 7).bits(content.length, Short.SIZE);
        }
        return out.bits(0, Integer.SIZE).raw(content).toBytes();
    }

    public static byte[] request(String line, String... headers) {
        return Stream.concat(Stream.of(line + " HTTP/1.1", "Host: a.example"), Stream.of(headers))
                .collect(Collectors.joining("\r\n", "", "\r\n\r\n"))
                .getBytes(UTF_8);
    }

    public static byte[] upgrade(String path, String... headers) {
        Stream<String> usual = Stream.of(
                "Connection: Upgrade", "Upgrade: websocket", "Sec-WebSocket-Version: 13", "Sec-WebSocket-Key: a");
        return request("GET " + path, Stream.concat(usual, Stream.of(headers)).toArray(String[]::new));
    }
}
