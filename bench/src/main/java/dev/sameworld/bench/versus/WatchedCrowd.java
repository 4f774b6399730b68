package dev.sameworld.bench.versus;

import dev.sameworld.RoomHandle;
import dev.sameworld.bench.measure.FailedRun;
import dev.sameworld.server.Server;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/** The crowd on a server in this process, for one client whose costs are measured. */
final class WatchedCrowd implements AutoCloseable {
    /** The length of each of a client's phases. */
    record Plan(int warmUpTicks, int readoutTicks, int eachTicks) {
        int ticks() {
            return warmUpTicks + readoutTicks + eachTicks;
        }

        ClientCosts.Phase phaseAt(long tick) {
            return tick < warmUpTicks
                    ? ClientCosts.Phase.WARM_UP
                    : tick < warmUpTicks + readoutTicks ? ClientCosts.Phase.READOUT : ClientCosts.Phase.EACH;
        }
    }

    private static final String ROOM = "crowd";
    private static final Duration TIME_TO_SETTLE = Duration.ofSeconds(20);

    private final AtomicBoolean moving = new AtomicBoolean(true);
    final Wanderers wanderers = new Wanderers(Scenario.CROWD, moving::get);
    private final Server server =
            Server.of(wanderers.game).host("127.0.0.1").port(0).start();
    private final RoomHandle room = server.open(wanderers.game, ROOM);
    private long stoppedNanos;

    String url() {
        return server.url(wanderers.game, ROOM);
    }

    /** Stops the crowd, and says whether a client's drawing has come to rest where it is. If that takes too long, the run fails. */
    boolean restsAt(List<Sighting> drawn) {
        if (moving.getAndSet(false)) {
            stoppedNanos = System.nanoTime();
        }
        Optional<String> fault = room.submit(tx -> Sighting.fault(drawn, wanderers.workload, true))
                .join();
        if (fault.isPresent() && System.nanoTime() - stoppedNanos > TIME_TO_SETTLE.toNanos()) {
            throw new FailedRun("the client does not draw what the server has: " + fault.get());
        }
        return fault.isEmpty();
    }

    @Override
    public void close() {
        server.close();
    }
}
