package dev.sameworld.bench.commands;

import dev.sameworld.bench.measure.Spread;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** What a disk takes to make one appended page safe. No commit can be quicker. */
final class Fsync {
    private static final int PAGE_BYTES = 4096;
    private static final int SAMPLES = 200;

    private Fsync() {}

    static Spread millis(Path folder) throws IOException {
        double[] samples = new double[SAMPLES];
        try (FileChannel file =
                FileChannel.open(folder.resolve("fsync"), StandardOpenOption.CREATE_NEW, StandardOpenOption.APPEND)) {
            for (int i = 0; i < SAMPLES; i++) {
                long start = System.nanoTime();
                file.write(ByteBuffer.allocate(PAGE_BYTES));
                file.force(true);
                samples[i] = (System.nanoTime() - start) / 1e6;
            }
        }
        return Spread.of(samples);
    }
}
