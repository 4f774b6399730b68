package dev.sameworld.bench.recording;

import dev.sameworld.Game;
import dev.sameworld.Limits;
import dev.sameworld.Recording;
import dev.sameworld.bench.measure.FailedRun;
import dev.sameworld.bench.measure.Spread;
import dev.sameworld.internal.recording.Cursor;
import dev.sameworld.internal.recording.RecordingFile;
import dev.sameworld.internal.room.Directory;
import dev.sameworld.internal.room.Room;
import dev.sameworld.internal.room.Shell;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** Ticks one room in real time, first plainly and then while it is recorded. Costs are each thread's processor time. */
final class RecordingRun implements Shell {
    record Figures(
            Spread plainMicros,
            Spread recordedMicros,
            double firstTickMicros,
            double writerMicrosPerTick,
            long skippedTicks,
            long firstKeyBytes,
            double bytesPerSecond,
            double seekMillis) {
        String inWords() {
            return String.format(
                    Locale.ROOT,
                    "A tick, µs: %s%nWhile recorded: %s%nThe tick that starts it: %,.0f%nThe writer, µs a tick: %,.0f%n"
                            + "Skipped ticks: %d%nBytes to the end of the first key frame: %,d%nThen, a second: %,.0f%n"
                            + "A seek to the end, ms: %,.0f",
                    plainMicros,
                    recordedMicros,
                    firstTickMicros,
                    writerMicrosPerTick,
                    skippedTicks,
                    firstKeyBytes,
                    bytesPerSecond,
                    seekMillis);
        }
    }

    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    private static final int WARM_UP_TICKS = 100;

    private final ExecutorService writer = Executors.newSingleThreadExecutor();
    private final AtomicLong writerNanos = new AtomicLong();
    private final Random secrets = new Random(1);

    static Figures measure(Game game, int ticks) throws IOException {
        RecordingRun run = new RecordingRun();
        Path file = Files.createTempFile("sameworld-", ".swrec");
        try {
            return run.measure(
                    new Directory(List.of(game), Limits.DEFAULT, run, null, null).open(game.name(), "bench", null),
                    ticks,
                    file);
        } finally {
            run.writer.shutdownNow();
            Files.delete(file);
        }
    }

    private Figures measure(Room room, int ticks, Path path) throws IOException {
        tick(room, WARM_UP_TICKS);
        double[] plain = tick(room, ticks);
        Recording recording = room.record(Files.newOutputStream(path));
        double first = tick(room, 1)[0];
        // The room stands still until the first key frame is written, so that the rest is measured apart from it.
        awaitWriter();
        long keyBytes = Files.size(path);
        writerNanos.set(0);
        double[] recorded = tick(room, ticks - 1);
        CompletableFuture<Void> ended = recording.stop();
        tick(room, 1);
        ended.join();
        awaitWriter();

        RecordingFile file = new RecordingFile(RecordingFile.Source.of(Files.readAllBytes(path)));
        long start = THREADS.getCurrentThreadCpuTime();
        file.seek(file.lastTick());
        double seekMillis = (THREADS.getCurrentThreadCpuTime() - start) / 1e6;
        long skipped = 0;
        for (Cursor cursor = file.seek(file.firstTick()); cursor.nextTick() != Cursor.NEVER; ) {
            skipped += cursor.advance().skipped();
        }
        return new Figures(
                Spread.of(plain),
                Spread.of(recorded),
                first,
                writerNanos.get() / 1e3 / ticks,
                skipped,
                keyBytes,
                (double) (file.size() - keyBytes) * room.ticks().perSecond() / ticks,
                seekMillis);
    }

    private void awaitWriter() {
        CompletableFuture.runAsync(() -> {}, writer).join();
    }

    private static double[] tick(Room room, int count) {
        double[] micros = new double[count];
        for (int i = 0; i < count; i++) {
            long due = System.nanoTime() + room.ticks().toNanos(1);
            long start = THREADS.getCurrentThreadCpuTime();
            if (!room.tick()) {
                throw new FailedRun("the room closed");
            }
            micros[i] = (THREADS.getCurrentThreadCpuTime() - start) / 1e3;
            LockSupport.parkNanos(due - System.nanoTime());
        }
        return micros;
    }

    @Override
    public void runStorage(Runnable work) {
        writer.execute(() -> {
            long start = THREADS.getCurrentThreadCpuTime();
            work.run();
            writerNanos.addAndGet(THREADS.getCurrentThreadCpuTime() - start);
        });
    }

    @Override
    public void runSlowWork(Runnable work) {
        runStorage(work);
    }

    @Override
    public long nanoTime() {
        return System.nanoTime();
    }

    @Override
    public long wallMillis() {
        return System.currentTimeMillis();
    }

    @Override
    public void fillSecret(byte[] bytes) {
        secrets.nextBytes(bytes);
    }

    /** The benchmark ticks it. */
    @Override
    public void start(Room room) {}
}
