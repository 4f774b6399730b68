package dev.sameworld.server.internal.isle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sameworld.Limits;
import dev.sameworld.fuzz.Tape;
import dev.sameworld.fuzz.Target;
import dev.sameworld.server.internal.net.EmbeddedPort;
import dev.sameworld.server.internal.net.Entrance;
import java.util.List;

/** The isle-portable relay in both of its dialects, from the socket's bytes on. */
public final class RelayTarget implements Target {
    private static final List<Dialect> DIALECTS = List.of(Dialect.HEADER_14, Dialect.HEADER_9);

    @Override
    public List<byte[]> seeds() {
        byte[] settings = "{\"maxPlayers\":3,\"isPublic\":true}".getBytes(UTF_8);
        Tape api = new Tape(0)
                .add(Tape.Kind.RAW, 0, EmbeddedPort.request("POST /room/a%20b", "Content-Length: " + settings.length))
                .add(Tape.Kind.RAW, 0, settings)
                .add(Tape.Kind.RAW, 0, EmbeddedPort.request("GET /room/a%20b"))
                .add(Tape.Kind.RAW, 1, EmbeddedPort.request("OPTIONS /rooms"))
                .add(Tape.Kind.RAW, 1, EmbeddedPort.request("GET /rooms"));
        return List.of(api.toBytes(), play(0), play(1));
    }

    private static byte[] play(int dialect) {
        Tape tape = new Tape(dialect);
        for (int link = 0; link < 2; link++) {
            tape.add(Tape.Kind.RAW, link, EmbeddedPort.upgrade("/room/a"));
        }
        for (int type : List.of(3, 5, 6)) {
            byte[] message = new byte[16];
            message[0] = (byte) type;
            message[10] = (byte) (type % 2);
            tape.add(Tape.Kind.MESSAGE, type % 2, message);
        }
        return tape.add(Tape.Kind.RAW, 1, EmbeddedPort.frame(0x81, new byte[] {'a'}))
                .add(Tape.Kind.LOST, 0, new byte[0])
                .toBytes();
    }

    @Override
    public boolean run(byte[] input) {
        RelayService relay = new RelayService(DIALECTS.get(Tape.variantOf(input, DIALECTS.size())), Limits.DEFAULT);
        return EmbeddedPort.play(input, relay, Entrance.OPEN, relay::sweep);
    }

    @Override
    public long baseBytes() {
        return 2 << 20;
    }
}
