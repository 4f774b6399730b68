package dev.sameworld.internal.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompressionTest {
    private static BitReader stating(int length, byte[] deflated) {
        return new BitReader(new BitWriter().uint(length).raw(deflated).toBytes());
    }

    /** The sizes are about those at which the input is fed and the output grows. */
    @ParameterizedTest
    @ValueSource(ints = {1, 8187, 8191, 8192, 8193, 16_384, 100_000})
    void dataInflatesOnlyWholeAndToItsStatedLength(int length) {
        byte[] noise = new byte[length];
        new Random(length).nextBytes(noise);
        for (byte[] plain : new byte[][] {noise, new byte[length]}) {
            BitReader written =
                    new BitReader(Compression.deflate(new BitWriter(), plain).toBytes());
            written.uint();
            byte[] deflated = written.rest();
            BitReader in = stating(length, deflated);

            assertThat(Compression.inflate(in, length)).isEqualTo(plain);
            assertThat(in.hasMore()).isFalse();
            for (BitReader wrong : new BitReader[] {
                stating(length - 1, deflated),
                stating(length + 1, deflated),
                stating(length, Arrays.copyOf(deflated, deflated.length - 1))
            }) {
                assertThatThrownBy(() -> Compression.inflate(wrong, 1 << 20))
                        .hasMessageContaining("does not have the length");
            }
        }
    }
}
