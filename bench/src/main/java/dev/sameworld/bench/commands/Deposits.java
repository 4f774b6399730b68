package dev.sameworld.bench.commands;

import dev.sameworld.bench.measure.AnsweringProcess;
import dev.sameworld.bench.measure.FailedRun;
import dev.sameworld.bench.measure.Players;
import dev.sameworld.bench.measure.Spread;
import java.time.Duration;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** One load on one server: players who send a command whenever they get a result. */
final class Deposits {
    private static final long TICK_NANOS = 50_000_000;
    private static final long FRAME_NANOS = 2_000_000;

    /** Delay is from a client's call to its future's completion. */
    record Figures(double commandsPerSecond, double delayP50Ms, double delayP99Ms, double cpuMicrosPerCommand) {}

    private final Load load;
    private final Players players;
    private final Map<String, Long> confirmedByRoom;
    private final int[] pending;
    private final long[] notBeforeNanos;
    private final SplittableRandom random = new SplittableRandom(42);
    private DoubleStream.Builder delaysMs = DoubleStream.builder();
    private int allPending;
    private @Nullable Throwable failure;

    private Deposits(Load load, Players players, Map<String, Long> confirmedByRoom) {
        this.load = load;
        this.players = players;
        this.confirmedByRoom = confirmedByRoom;
        this.pending = new int[players.all.size()];
        this.notBeforeNanos =
                players.all.stream().mapToLong(client -> System.nanoTime()).toArray();
    }

    /** Warms up for as long as it measures. It counts every success, and returns once every command has its result. */
    static Figures measure(
            Load load, Players players, AnsweringProcess server, Duration length, Map<String, Long> confirmedByRoom) {
        players.join(
                Bank.UNSAVED, load.rooms() * load.playersPerRoom(), i -> server.greeting + load.room(i % load.rooms()));
        return new Deposits(load, players, confirmedByRoom).measure(server, length);
    }

    private Figures measure(AnsweringProcess server, Duration length) {
        sendFor(length);
        long cpuBefore = server.cpuNanos();
        long start = System.nanoTime();
        double[] delays = sendFor(length);
        double seconds = (System.nanoTime() - start) / 1e9;
        double cpuMicros = (server.cpuNanos() - cpuBefore) / 1e3;
        players.playWhile(FRAME_NANOS, () -> noneFailed() && allPending > 0);
        Spread spread = Spread.of(delays);
        return new Figures(delays.length / seconds, spread.median(), spread.p99(), cpuMicros / delays.length);
    }

    /** Goes on past the time until it has at least one result. */
    private double[] sendFor(Duration length) {
        long end = System.nanoTime() + length.toNanos();
        long before = confirmed();
        delaysMs = DoubleStream.builder();
        players.playWhile(FRAME_NANOS, () -> {
            sendWhatIsDue();
            return noneFailed() && (System.nanoTime() - end < 0 || confirmed() == before);
        });
        double[] delays = delaysMs.build().toArray();
        delaysMs = DoubleStream.builder();
        return delays;
    }

    private long confirmed() {
        return confirmedByRoom.values().stream().mapToLong(Long::longValue).sum();
    }

    private void sendWhatIsDue() {
        long now = System.nanoTime();
        for (int player = 0; player < pending.length; player++) {
            while (pending[player] < load.pending() && now - notBeforeNanos[player] >= 0) {
                send(player);
            }
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private void send(int player) {
        long start = System.nanoTime();
        pending[player]++;
        allPending++;
        players.all.get(player).send(new Bank.Deposit()).whenComplete((done, refused) -> {
            long now = System.nanoTime();
            pending[player]--;
            allPending--;
            notBeforeNanos[player] = now + (load.pauses() ? random.nextLong(TICK_NANOS) : 0);
            if (refused == null) {
                confirmedByRoom.merge(players.all.get(player).room(), 1L, Long::sum);
                delaysMs.add((now - start) / 1e6);
            } else {
                failure = refused;
            }
        });
    }

    private boolean noneFailed() {
        if (failure != null) {
            throw new FailedRun("a command was not confirmed: " + failure.getMessage(), failure);
        }
        return true;
    }
}
