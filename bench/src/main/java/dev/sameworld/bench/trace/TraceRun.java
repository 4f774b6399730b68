package dev.sameworld.bench.trace;

import dev.sameworld.Disconnected;
import dev.sameworld.Game;
import dev.sameworld.Limits;
import dev.sameworld.RoomHandle;
import dev.sameworld.bench.measure.CountingRelay;
import dev.sameworld.bench.measure.FailedRun;
import dev.sameworld.client.Client;
import dev.sameworld.server.Server;
import java.io.IOException;
import java.time.Duration;

/** The figures of one trace's trip through a server, a socket and a client. The error is in metres. */
record TraceRun(long bytes, double maxError, long rows, double bytesPerRow) {
    private static final int FASTEST_TICK_RATE = 500;

    /** More than a person who enters takes, so that even a whole crowd's entrance fits in a tick. */
    private static final int BYTES_ALLOWED_PER_PERSON = 32;

    /** A client's budget is per second, so a faster clock leaves less of it for each frame. */
    static int tickRateFor(Trace trace) {
        long affordable = Limits.DEFAULT.clientBytesPerSecond() / BYTES_ALLOWED_PER_PERSON / trace.largestCrowd();
        return (int) Math.max(1, Math.min(FASTEST_TICK_RATE, affordable));
    }

    static TraceRun of(Trace trace, int tickRate) throws IOException, InterruptedException {
        Replay replay = new Replay(trace);
        Game game = replay.game(tickRate);
        try (Server server = Server.of(game)
                        .host(CountingRelay.HOST.getHostAddress())
                        .port(0)
                        .start();
                CountingRelay relay = new CountingRelay(server.port())) {
            RoomHandle room = server.open(game, "replay");
            try (Client client = Client.join(game, relay.url(server.url(game, room.name())))) {
                long firstTick = room.submit(replay::start).join();
                double maxError = watch(client, new ReplicaCheck(trace, replay, firstTick));
                long bytes = relay.serverBytes();
                return new TraceRun(bytes, maxError, trace.rows(), (double) bytes / trace.rows());
            }
        }
    }

    private static double watch(Client client, ReplicaCheck check) {
        client.onUpdate(diff -> check.afterUpdate(client.replica()));
        while (client.connected()) {
            client.update(Duration.ofSeconds(1));
        }
        Disconnected why = client.disconnection().orElseThrow();
        if (why.reason() != Disconnected.Reason.ROOM_ENDED) {
            throw new FailedRun("the client was cut off before the trace ended: " + why.getMessage(), why);
        }
        return check.finish();
    }
}
