package dev.sameworld.cli.connect;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Tag("edges")
@Tag("long")
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class InputLinesTest {
    private static final int LONGEST = 8_388_608;

    private static final class EndlessLongestLines extends InputStream {
        final CompletableFuture<Thread> reader = new CompletableFuture<>();
        volatile long given;

        @Override
        public int read() {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0];
        }

        @Override
        public int read(byte[] bytes, int offset, int length) {
            reader.complete(Thread.currentThread());
            long before = given;
            int left = LONGEST - (int) (before % (LONGEST + 1));
            int count = Math.max(1, Math.min(length, left));
            Arrays.fill(bytes, offset, offset + count, (byte) (left == 0 ? '\n' : 'x'));
            given = before + count;
            return count;
        }
    }

    @Test
    void longLinesWaitInThePipeAndNotInTheHeap() {
        EndlessLongestLines pipe = new EndlessLongestLines();
        try (InputLines lines = new InputLines(pipe)) {
            lines.start();
            Thread reader = pipe.reader.join();
            while (reader.isAlive() && reader.getState() != Thread.State.WAITING) {
                LockSupport.parkNanos(5_000_000);
            }

            assertThat(pipe.given / LONGEST).isEqualTo(2);
            for (int taken = 0; taken < 3; LockSupport.parkNanos(5_000_000)) {
                taken += lines.poll() == null ? 0 : 1;
            }
        }
    }
}
