package dev.sameworld.bench.rails;

import dev.sameworld.Drift;
import dev.sameworld.Entity;
import dev.sameworld.bench.measure.AnsweringProcess;
import dev.sameworld.bench.measure.CountingRelay;
import dev.sameworld.bench.measure.CpuTime;
import dev.sameworld.bench.measure.FailedRun;
import dev.sameworld.bench.measure.Scratch;
import dev.sameworld.bench.rails.Railway.SetCrowd;
import dev.sameworld.bench.rails.Railway.SetSpeed;
import dev.sameworld.bench.rails.Railway.Train;
import dev.sameworld.client.Client;
import dev.sameworld.client.Simulator;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Joins a huge world that another process serves, plays it at 60 frames a second, and then drifts on purpose. */
final class RailsRun {
    /** {@code ticksPerSecond} is the lower of the two sides'. */
    record Figures(
            long entities,
            double stateMb,
            double ticksPerSecond,
            double serverTicksPerSecond,
            double clientTicksPerSecond,
            double idleBytesPerSecond,
            double idleBytesPerMessage,
            double clientOverSolo,
            double clientStepMs,
            double soloStepMs,
            double serverTickMs,
            double repairBytesPerTrain,
            long oneRepairBytes,
            double oneRepairSeconds,
            double joinSeconds,
            long joinBytes,
            double longestTickInJoinMs,
            double longestTickInSaveMs) {}

    /** Enough for the engine to stream at once. */
    static final int CORRUPTED_TRAINS = 300;

    private static final long FRAME_NANOS = TimeUnit.SECONDS.toNanos(1) / Railway.TICK_RATE;
    static final int SWEEP_STEPS = 2 * Railway.TICK_RATE;
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final Railway railway;
    private final AnsweringProcess server;
    private final CountingRelay relay;
    private final Client client;
    private final List<Drift> drifts = new ArrayList<>();
    private long updateNanos;
    private long nextFrameNanos;

    /** Totals so far, or the difference of two. */
    private record Tally(double seconds, long steps, long bytes, int messages, long updateNanos, long systemNanos) {
        Tally since(Tally start) {
            return new Tally(
                    seconds - start.seconds,
                    steps - start.steps,
                    bytes - start.bytes,
                    messages - start.messages,
                    updateNanos - start.updateNanos,
                    systemNanos - start.systemNanos);
        }
    }

    private RailsRun(Railway railway, AnsweringProcess server, CountingRelay relay) {
        this.railway = railway;
        this.server = server;
        this.relay = relay;
        this.client = Client.joining(railway.game, relay.url(server.greeting))
                .reconnectFor(Duration.ZERO)
                .join();
        client.simulator().onDrift(drifts::add);
    }

    static Figures measure(int trains, int seconds, long budget, Consumer<String> progress) throws IOException {
        progress.accept("generating and saving the world");
        try (Scratch save = Scratch.in(Scratch.TEMPORARY);
                AnsweringProcess server = RailsServer.start(trains, save.folder(), budget);
                CountingRelay relay =
                        new CountingRelay(URI.create(server.greeting).getPort())) {
            for (int warm = 0; warm < seconds / 6; warm++) {
                RailsServer.ticksOf(server).join();
            }
            progress.accept("joining");
            long emptyHeap = heapInUse();
            RailsServer.ticksOf(server).join();
            long start = System.nanoTime();
            RailsRun run = new RailsRun(new Railway(), server, relay);
            try (Client client = run.client) {
                run.catchUp();
                return run.measure((System.nanoTime() - start) / 1e9, emptyHeap, seconds, progress);
            }
        }
    }

    private Figures measure(double joinSeconds, long emptyHeap, int seconds, Consumer<String> progress) {
        long joinBytes = relay.passed();
        RailsServer.Ticks inJoin = await(RailsServer.ticksOf(server));
        progress.accept("playing");
        playSteps(seconds * Railway.TICK_RATE / 4);
        await(RailsServer.ticksOf(server));
        catchUp();
        Tally idle = playSteps(seconds * Railway.TICK_RATE);
        RailsServer.Ticks ticks = await(RailsServer.ticksOf(server));
        if (!drifts.isEmpty()) {
            throw new FailedRun("the client drifted by itself: " + drifts.get(0));
        }

        progress.accept("drifting");
        List<Entity> trains = client.replica().entities(Train.class);
        await(client.send(new SetCrowd(0)));
        Tally oneRepair = corrupt(trains.subList(0, 1), Simulator.State.IN_STEP);
        corrupt(trains.subList(0, CORRUPTED_TRAINS), Simulator.State.STREAMING);
        long sweepBytes = bytesOfOneSweep();
        requireTheServersWorld();

        double clientRate = idle.steps() / idle.seconds();
        return new Figures(
                client.replica().entities().size(),
                (heapInUse() - emptyHeap) / 1e6,
                Math.min(clientRate, ticks.perSecond()),
                ticks.perSecond(),
                clientRate,
                idle.bytes() / idle.seconds(),
                (double) idle.bytes() / idle.messages(),
                (double) idle.updateNanos() / idle.systemNanos(),
                idle.updateNanos() / 1e6 / idle.steps(),
                idle.systemNanos() / 1e6 / idle.steps(),
                ticks.meanMs(),
                (double) sweepBytes / trains.size(),
                oneRepair.bytes(),
                oneRepair.seconds(),
                joinSeconds,
                joinBytes,
                inJoin.longestMs(),
                ticks.longestMs());
    }

    /** Counts from the mismatch to the given state. */
    private Tally corrupt(List<Entity> trains, Simulator.State outcome) {
        trains.forEach(train -> corrupt(client, train));
        playUntil("notice drift", () -> client.simulator().state() != Simulator.State.IN_STEP);
        Tally start = tally();
        playUntil("repair drift", () -> client.simulator().state() == outcome);
        return tally().since(start);
    }

    static void corrupt(Client client, Entity train) {
        Train was = client.replica().get(train, Train.class);
        client.simulator()
                .corrupt(
                        train,
                        new Train(
                                was.track(),
                                was.along(),
                                was.speed(),
                                -1,
                                was.throttle(),
                                was.name(),
                                was.cars(),
                                was.timetable()));
    }

    /** The server sends one message a tick, and each has one slice, unless the client is so far behind that its window is full. */
    private long bytesOfOneSweep() {
        catchUp();
        playSteps(SWEEP_STEPS);
        int first = relay.messages.count() - 1;
        playUntil("stream", () -> relay.messages.count() > first + SWEEP_STEPS);
        if (client.simulator().state() != Simulator.State.STREAMING) {
            throw new FailedRun("streaming ended before it was measured");
        }
        return relay.messages.end(first + SWEEP_STEPS) - relay.messages.end(first);
    }

    private void catchUp() {
        playUntil("catch up", () -> client.simulator().stepsBehind() <= Railway.TICK_RATE / 10);
    }

    private void requireTheServersWorld() {
        await(client.send(new SetSpeed(0)));
        if (await(server.ask(RailsServer.CHECKSUM, Long.class)) != Railway.checksum(client.replica())) {
            throw new FailedRun("the client's world is not the server's");
        }
    }

    private <T> T await(CompletableFuture<T> future) {
        playUntil("get an answer", future::isDone);
        return client.await(future);
    }

    private Tally playSteps(int steps) {
        Tally start = tally();
        playUntil("play", () -> client.replica().step() - start.steps() >= steps);
        return tally().since(start);
    }

    private void playUntil(String aim, BooleanSupplier done) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!done.getAsBoolean()) {
            long now = System.nanoTime();
            if (now - deadline > 0 || client.closed()) {
                throw client.disconnection()
                        .map(RuntimeException.class::cast)
                        .orElse(new FailedRun(
                                "the client did not " + aim + " in " + PATIENCE.toMinutes() + " minutes"));
            }
            nextFrameNanos =
                    nextFrameNanos == 0 || nextFrameNanos + FRAME_NANOS - now < 0 ? now : nextFrameNanos + FRAME_NANOS;
            LockSupport.parkNanos(nextFrameNanos - now);
            long before = CpuTime.ofThisThread();
            client.update();
            updateNanos += CpuTime.ofThisThread() - before;
        }
    }

    private Tally tally() {
        return new Tally(
                System.nanoTime() / 1e9,
                client.replica().step(),
                relay.passed(),
                relay.messages.count(),
                updateNanos,
                railway.systemNanos());
    }

    private static long heapInUse() {
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        memory.gc();
        return memory.getHeapMemoryUsage().getUsed();
    }
}
