package dev.sameworld.server.internal.net;

import dev.sameworld.fuzz.Pieces;
import dev.sameworld.fuzz.Tape;
import dev.sameworld.fuzz.Target;
import dev.sameworld.fuzz.Venue;
import dev.sameworld.fuzz.Zoo;
import dev.sameworld.internal.message.Hello;
import dev.sameworld.internal.wire.Protocol;
import dev.sameworld.server.internal.page.Pages;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.Arrays;
import java.util.List;

/** A game's port behind a proxy: requests, their headers, and WebSocket frames. */
public final class HttpTarget implements Target {
    private static final Entrance ENTRANCE = Entrance.GAME
            .withTrustedProxies("127.0.0.0/8", "::1", "10.0.0.0/8")
            .withOrigins("https://*.example.com", "http://localhost:*");

    @Override
    public List<byte[]> seeds() {
        byte[] hello = new Hello(Protocol.VERSION, "").encode();
        return List.of(
                new Tape(0)
                        .add(
                                Tape.Kind.RAW,
                                0,
                                EmbeddedPort.upgrade(
                                        "/zoo/p%C3%A9n?a",
                                        "Origin: https://b.example.com",
                                        "X-Forwarded-For: 192.0.2.1, [2001:db8::1]:80, 10.0.0.1:9",
                                        "X-Forwarded-Host: [::1]:80, b"))
                        .add(Tape.Kind.RAW, 0, EmbeddedPort.frame(0x02, Arrays.copyOf(hello, 1)))
                        .add(Tape.Kind.RAW, 0, EmbeddedPort.frame(0x89, hello))
                        .add(Tape.Kind.RAW, 0, EmbeddedPort.frame(0x80, Pieces.tail(hello)))
                        .toBytes(),
                new Tape(0)
                        .add(Tape.Kind.RAW, 0, EmbeddedPort.request("HEAD /health"))
                        .add(Tape.Kind.RAW, 0, EmbeddedPort.request("GET /sameworld/index.js", "Range: bytes=5-9"))
                        .toBytes());
    }

    @Override
    public boolean run(byte[] input) {
        GameService game = new GameService(new Venue(Zoo.GAME).directory, Pages.builtIn(), Thread::new);
        try {
            return EmbeddedPort.play(input, new PagesInPlace(game), ENTRANCE, () -> {});
        } finally {
            game.close();
        }
    }

    /** The server reads files on other threads, which an embedded channel cannot answer from. So their parsers are called here. */
    private record PagesInPlace(GameService game) implements Service {
        @Override
        public int maxBodyBytes() {
            return game.maxBodyBytes();
        }

        @Override
        public boolean screen(Exchange exchange) {
            return game.screen(exchange);
        }

        @Override
        public void answer(Exchange exchange) {
            String path = exchange.request.uri();
            if (exchange.wantsWebSocket() || path.equals("/health")) {
                game.answer(exchange);
                return;
            }
            ByteRange range = ByteRange.of(exchange.request.headers().get(HttpHeaderNames.RANGE), 100);
            if (range != null && (range.start() < 0 || range.length() < 0 || range.end() > 100)) {
                throw new IllegalStateException(range + " is not within its file");
            }
            exchange.answer(Pages.builtIn().exists(path) ? HttpResponseStatus.OK : HttpResponseStatus.NOT_FOUND, "");
        }

        @Override
        public void sweep() {}
    }

    @Override
    public long baseBytes() {
        return 2 << 20;
    }
}
