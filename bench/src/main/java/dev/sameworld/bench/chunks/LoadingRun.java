package dev.sameworld.bench.chunks;

import dev.sameworld.Bytes;
import dev.sameworld.Chunk;
import dev.sameworld.Game;
import dev.sameworld.Tx;
import dev.sameworld.bench.chunks.Visit.Position;
import dev.sameworld.bench.measure.Spread;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongToDoubleFunction;
import java.util.stream.LongStream;

/** A crowd walks, seen over a narrow link, first alone and then while terrain that does not compress is loading. */
final class LoadingRun {
    static final int LINK_BYTES_PER_SECOND = 125_000;
    private static final int WALKERS = 50;

    /** Of the messages that follow the join, only the one that brings the crowd is as long as this. */
    private static final int CROWD_BYTES = 100;

    /** @param bytesAhead what the link has yet to carry, from a tick to the end of the message that brings it */
    record Figures(Spread usualMs, Spread loadingMs, Spread bytesAhead, double linkShare) {}

    record Ballast(Bytes noise) {}

    /** A time, and a place in the server's stream. */
    private record Moment(long nanos, long bytes) {}

    private final Map<Long, Moment> ticked = new ConcurrentHashMap<>();
    private final NavigableMap<Long, Moment> arrived = new TreeMap<>();
    private final AtomicReference<Visit> watched = new AtomicReference<>();

    private LoadingRun() {}

    /** @param rehearsals how many round trips the server may time beforehand. With none, the link is new to it */
    static Figures measure(int usualTicks, int chunks, int rehearsals) throws IOException {
        LoadingRun run = new LoadingRun();
        Game game = Visit.game(LoadingRun::fillWithNoise)
                .event(Ballast.class)
                .system("walk", run::walk)
                .build();
        try (Visit visit = new Visit(game, LINK_BYTES_PER_SECOND)) {
            rehearse(visit, rehearsals);
            return run.play(visit, usualTicks, chunks);
        }
    }

    private static void fillWithNoise(Chunk.Blank chunk) {
        for (int x = chunk.minX(); x < chunk.minX() + chunk.sizeX(); x++) {
            for (int y = chunk.minY(); y < chunk.minY() + chunk.sizeY(); y++) {
                for (int z = chunk.minZ(); z < chunk.minZ() + chunk.sizeZ(); z++) {
                    chunk.set(x, y, z, (int) (256 * Landscape.random(0, x, y, z)));
                }
            }
        }
    }

    private void walk(Tx tx) {
        Visit visit = watched.get();
        if (visit != null) {
            ticked.put(tx.tick(), new Moment(System.nanoTime(), visit.relay.passed()));
            tx.each(Position.class, (entity, at) -> {
                double heading = entity.id() + tx.tick() / 20.0;
                tx.set(entity, new Position(at.x() + Math.cos(heading) / 4, 0, at.z() + Math.sin(heading) / 4));
            });
        }
    }

    /** A client acknowledges every 4,096 bytes. */
    private static void rehearse(Visit visit, int times) {
        byte[] noise = new byte[4096];
        new Random(1).nextBytes(noise);
        List<Ballast> heard = new ArrayList<>();
        visit.client.onEvent(Ballast.class, heard::add);
        for (int time = 0; time < times; time++) {
            visit.run(tx -> tx.emit(new Ballast(Bytes.copyOf(noise))));
            visit.playUntil("an event", () -> !heard.isEmpty());
            heard.clear();
        }
    }

    private Figures play(Visit visit, int usualTicks, int chunks) {
        int quietMessages = visit.relay.messages.count();
        visit.client.onUpdate(diff -> noteArrival(visit, quietMessages));
        watched.set(visit);
        long first = visit.run(tx -> {
            for (int walker = 0; walker < WALKERS; walker++) {
                tx.spawn(new Position(40 * Math.cos(walker), 0, 40 * Math.sin(walker)));
            }
        });
        visit.playUntil("the crowd's walk", () -> visit.client.replica().tick() > first + usualTicks);
        long entered = visit.enter();
        visit.awaitChunks(chunks);
        long last = arrived.lastKey();
        visit.requireTheServersCells();
        Moment start = tickedAt(entered);
        Moment end = arrivalOf(last);
        return new Figures(
                over(first + 1, first + usualTicks, this::delayMs),
                over(entered, last, this::delayMs),
                over(entered, last, this::bytesAhead),
                (end.bytes() - start.bytes()) * 1e9 / (end.nanos() - start.nanos()) / LINK_BYTES_PER_SECOND);
    }

    /** From the crowd's arrival on, the client's updates are the relay's messages, one for one. */
    private void noteArrival(Visit visit, int quietMessages) {
        if (!visit.client.replica().entities(Position.class).isEmpty()) {
            int message = visit.relay.messages.firstOfAtLeast(CROWD_BYTES, quietMessages) + arrived.size();
            arrived.put(
                    visit.client.replica().tick(), new Moment(System.nanoTime(), visit.relay.messages.end(message)));
        }
    }

    private Moment tickedAt(long tick) {
        return Objects.requireNonNull(ticked.get(tick));
    }

    /** A tick that had no update of its own waits for the next. */
    private Moment arrivalOf(long tick) {
        return arrived.ceilingEntry(tick).getValue();
    }

    private double delayMs(long tick) {
        return (arrivalOf(tick).nanos() - tickedAt(tick).nanos()) / 1e6;
    }

    private double bytesAhead(long tick) {
        return (double) (arrivalOf(tick).bytes() - tickedAt(tick).bytes());
    }

    private static Spread over(long firstTick, long lastTick, LongToDoubleFunction figure) {
        return Spread.of(
                LongStream.rangeClosed(firstTick, lastTick).mapToDouble(figure).toArray());
    }
}
