package dev.sameworld.bench.soak;

import dev.sameworld.Game;
import dev.sameworld.bench.measure.AnsweringProcess;
import dev.sameworld.bench.measure.ServerJvm;
import dev.sameworld.server.Server;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** The server's process. It greets with the game's address, and answers any line with a {@link Sample}. */
public final class HarbourServer {
    static final List<String> KEPT_OPEN = List.of(Harbour.MARKET, Harbour.QUAY);

    private static final List<String> OPTIONS = List.of(
            ServerJvm.ONLY_WARNINGS,
            "-Xmx512m",
            // Otherwise most collections leave up to 5% of the heap's garbage in place.
            "-XX:MarkSweepAlwaysCompactCount=1",
            "-Dio.netty.leakDetection.level=paranoid",
            // Every buffer is still followed, but reading one does not take a stack trace.
            "-Dio.netty.leakDetection.acquireAndReleaseOnly=true");

    private HarbourServer() {}

    static AnsweringProcess start(Path data) throws IOException {
        return new AnsweringProcess(ServerJvm.of(OPTIONS, HarbourServer.class, data.toString()));
    }

    /** The argument is the folder to save in. */
    public static void main(String[] args) throws IOException {
        Path data = Path.of(args[0]);
        Sampler sampler = new Sampler(data);
        AtomicLong opened = new AtomicLong();
        Game game = Harbour.GAME.toBuilder()
                .onOpen(tx -> tx.afterCommit(opened::incrementAndGet))
                .build();
        try (Server server = Server.of(game).port(0).data(data).start()) {
            KEPT_OPEN.forEach(room -> server.open(game, room));
            AnsweringProcess.serve(
                    "ws://127.0.0.1:" + server.port() + "/" + game.name(),
                    question -> sampler.take(server.rooms(game), opened.get()));
        }
    }
}
