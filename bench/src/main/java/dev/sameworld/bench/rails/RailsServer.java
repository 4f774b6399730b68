package dev.sameworld.bench.rails;

import dev.sameworld.Game;
import dev.sameworld.Limits;
import dev.sameworld.RoomHandle;
import dev.sameworld.Tx;
import dev.sameworld.bench.measure.AnsweringProcess;
import dev.sameworld.bench.measure.ServerJvm;
import dev.sameworld.internal.room.Meter;
import dev.sameworld.internal.room.Room;
import dev.sameworld.internal.room.RoomWindow;
import dev.sameworld.server.Server;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The server's process. It prints its room's URL, and then answers each line of its input with one line. */
public final class RailsServer {
    private static final String TICKS = "ticks";
    static final String CHECKSUM = "checksum";

    /** The ticks since the last time that it was asked, in whole seconds of the room's meter. */
    record Ticks(double perSecond, double meanMs, double longestMs) {}

    private final RoomWindow room;
    private final List<Meter.Reading> readings = new ArrayList<>();
    private Meter.@Nullable Reading latest;

    private RailsServer(RoomHandle handle) {
        this.room = new RoomWindow((Room) handle);
    }

    static AnsweringProcess start(int trains, Path save, long budget) throws IOException {
        ProcessBuilder builder = ServerJvm.of(
                List.of(), RailsServer.class, Integer.toString(trains), save.toString(), Long.toString(budget));
        // As docs/server.md advises for large worlds.
        builder.environment().putIfAbsent("JAVA_OPTS", "-XX:+UseG1GC");
        return new AnsweringProcess(builder);
    }

    static CompletableFuture<Ticks> ticksOf(AnsweringProcess server) {
        return server.ask(TICKS, Ticks.class);
    }

    /** Takes the number of trains, a folder for the save, and the bytes a second that a client may be sent. */
    @SuppressWarnings("FutureReturnValueIgnored")
    public static void main(String[] args) throws IOException {
        int trains = Integer.parseInt(args[0]);
        Game game = new Railway()
                .game.toBuilder().onCreate(tx -> Network.build(tx, trains)).build();
        ScheduledExecutorService poller = Executors.newSingleThreadScheduledExecutor();
        try (Server server = Server.of(game)
                .limits(Limits.DEFAULT.withClientBytesPerSecond(Long.parseLong(args[2])))
                .port(0)
                .data(Path.of(args[1]))
                .start()) {
            RoomHandle handle = server.open(game, "world");
            handle.submit(Tx::tick).join();
            RailsServer rails = new RailsServer(handle);
            poller.scheduleWithFixedDelay(rails::poll, 0, 200, TimeUnit.MILLISECONDS);
            AnsweringProcess.serve(
                    server.url(game, "world"),
                    question -> question.equals(TICKS)
                            ? rails.ticks()
                            : Railway.checksum(handle.submit(Tx::snapshot).join()));
        } finally {
            poller.shutdownNow();
        }
    }

    private void poll() {
        room.measure().join().ifPresent(this::add);
    }

    private synchronized void add(Meter.Reading reading) {
        if (!reading.equals(latest)) {
            latest = reading;
            readings.add(reading);
            notifyAll();
        }
    }

    /** Waits for the second that is under way, so that no tick is left out. */
    private synchronized Ticks ticks() throws InterruptedIOException {
        for (int known = readings.size(); readings.size() == known; ) {
            try {
                wait();
            } catch (InterruptedException e) {
                throw new InterruptedIOException();
            }
        }
        LongSummaryStatistics nanos = new LongSummaryStatistics();
        for (Meter.Reading reading : readings) {
            List<Long> kept = reading.latestTickNanos();
            kept.subList(kept.size() - reading.ticks(), kept.size()).forEach(nanos::accept);
        }
        double seconds = readings.stream().mapToLong(Meter.Reading::nanos).sum() / 1e9;
        readings.clear();
        return new Ticks(nanos.getCount() / seconds, nanos.getAverage() / 1e6, nanos.getMax() / 1e6);
    }
}
