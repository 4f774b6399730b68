package dev.sameworld.zstd.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdDictContentType;
import com.sun.management.ThreadMXBean;
import dev.sameworld.Disconnected;
import dev.sameworld.Disconnected.Reason;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ZstdCodecTest {
    private static final int LIMIT = 64 << 20;

    private final ZstdCodec codec = new ZstdCodec();
    private final byte[] base = noise(1, 2000);
    private final byte[] value = shuffled(base, 100);
    private final byte[] frame = codec.compress(value, base);

    private static byte[] noise(long seed, int length) {
        byte[] bytes = new byte[length];
        new Random(seed).nextBytes(bytes);
        return bytes;
    }

    /** Every block comes from some other place, so only a dictionary that is indexed throughout helps. */
    private static byte[] shuffled(byte[] bytes, int block) {
        Random random = new Random(2);
        byte[] moved = bytes.clone();
        for (int at = 0; at + block <= bytes.length; at += block) {
            System.arraycopy(bytes, random.nextInt(bytes.length - block + 1), moved, at, block);
        }
        return moved;
    }

    private void assertRefused(byte[] bytes, byte[] dictionary, int limit, Reason reason) {
        assertThatThrownBy(() -> codec.decompress(bytes, dictionary, limit))
                .isInstanceOfSatisfying(
                        Disconnected.class, why -> assertThat(why.reason()).isEqualTo(reason));
    }

    @Test
    void valuesOfAnySizeComeBackWhateverTheDictionary() {
        for (byte[] any : new byte[][] {new byte[0], noise(3, 1), noise(4, 5000), new byte[3 << 20]}) {
            for (byte[] dictionary : new byte[][] {new byte[0], noise(5, 3), base}) {
                assertThat(Arrays.mismatch(
                                codec.decompress(codec.compress(any, dictionary), dictionary, any.length), any))
                        .isEqualTo(-1);
            }
        }
    }

    @Test
    void baseThatBeginsAsAZstdDictionaryDoesIsStillRawContent() {
        ByteBuffer.wrap(base).putInt(0x37A430EC);

        byte[] delta = codec.compress(value, base);

        assertThat(delta).hasSizeLessThan(200);
        assertThat(codec.decompress(delta, base, LIMIT)).isEqualTo(value);
    }

    @ParameterizedTest
    @ValueSource(ints = {64 << 10, 1 << 20, 8 << 20})
    void gainHoldsForLargeBases(int length) {
        byte[] large = noise(6, length);
        byte[] moved = shuffled(large, 256);

        byte[] delta = codec.compress(moved, large);

        assertThat(delta.length).isLessThan(length / 25);
        assertThat(Arrays.mismatch(codec.decompress(delta, large, LIMIT), moved))
                .isEqualTo(-1);
    }

    @Test
    void wrongDictionaryIsRefused() {
        assertRefused(frame, noise(7, base.length), LIMIT, Reason.MALFORMED);
        assertRefused(frame, new byte[0], LIMIT, Reason.MALFORMED);
        assertThat(codec.decompress(frame, base, LIMIT)).isEqualTo(value);
    }

    @Test
    void frameWithoutAChecksumOrASizeIsRefused() {
        for (boolean checksum : new boolean[] {false, true}) {
            try (ZstdCompressCtx other = new ZstdCompressCtx()) {
                other.setMagicless(true).setChecksum(checksum).setContentSize(!checksum);
                assertRefused(
                        other.loadDict(base, ZstdDictContentType.RAW_CONTENT).compress(value),
                        base,
                        LIMIT,
                        Reason.MALFORMED);
            }
        }
    }

    @Test
    void damageNeverGivesAnotherValue() {
        for (int length = 0; length < frame.length; length++) {
            assertRefused(Arrays.copyOf(frame, length), base, LIMIT, Reason.MALFORMED);
        }
        assertRefused(Arrays.copyOf(frame, frame.length + 1), base, LIMIT, Reason.MALFORMED);
        int refused = 0;
        for (int bit = 0; bit < 8 * frame.length; bit++) {
            byte[] damaged = frame.clone();
            damaged[bit / 8] ^= (byte) (1 << (bit % 8));
            try {
                assertThat(codec.decompress(damaged, base, LIMIT)).isEqualTo(value);
            } catch (Disconnected why) {
                refused++;
            }
        }
        assertThat(refused).as("all but the format's unused bits").isGreaterThan(8 * frame.length - 8);
    }

    /** One segment with a checksum, whose only block is a single byte. */
    private static byte[] claiming(long bytes) {
        return ByteBuffer.allocate(17)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put((byte) 0xE4)
                .putLong(bytes)
                .put(new byte[] {9, 0, 0, 42})
                .array();
    }

    @Test
    void claimCostsNoMemoryUntilTheFrameMakesItGood() {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        assertRefused(frame, base, value.length - 1, Reason.TOO_LARGE);
        long before = threads.getCurrentThreadAllocatedBytes();

        assertRefused(claiming(LIMIT + 1), base, LIMIT, Reason.TOO_LARGE);
        assertRefused(claiming(1L << 40), base, LIMIT, Reason.TOO_LARGE);
        assertRefused(claiming(Long.MIN_VALUE), base, LIMIT, Reason.MALFORMED);
        assertRefused(claiming(LIMIT), base, LIMIT, Reason.MALFORMED);

        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(LIMIT / 32);
    }

    @Test
    void contextsAreReusedEvenAfterAFailure() {
        AtomicInteger opened = new AtomicInteger();
        ZstdCodec counted = new ZstdCodec(
                () -> {
                    opened.incrementAndGet();
                    return new ZstdCompressCtx();
                },
                () -> {
                    opened.incrementAndGet();
                    return new ZstdDecompressCtx();
                });

        for (int seed = 10; seed < 30; seed++) {
            byte[] dictionary = noise(seed, 100 * seed);
            byte[] next = shuffled(dictionary, 100);
            byte[] delta = counted.compress(next, dictionary);
            assertThatThrownBy(() -> counted.decompress(delta, base, LIMIT)).isInstanceOf(Disconnected.class);
            assertThat(counted.decompress(delta, dictionary, LIMIT)).isEqualTo(next);
        }

        assertThat(opened).hasValue(2);
    }

    @Test
    void threadsShareOneCodec() {
        assertThat(IntStream.range(0, 2000).parallel().filter(seed -> {
                    byte[] dictionary = noise(seed, 1000);
                    byte[] next = shuffled(dictionary, 50);
                    return !Arrays.equals(codec.decompress(codec.compress(next, dictionary), dictionary, LIMIT), next);
                }))
                .isEmpty();
    }
}
