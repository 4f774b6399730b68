package dev.sameworld.internal.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.internal.wire.BitReader;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The largest block, and one of a byte more. */
@Tag("edges")
@Tag("long")
class BlockEdgesTest {
    /** The entry's code, the id, the cell's length, and the end of the cells. */
    private static final int AROUND_A_CELL = 1 + 1 + 4 + 1;

    private static byte[] write(int bytes) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        BlockWriter blocks = new BlockWriter(out);
        blocks.key(() -> blocks.cell(0, 1, Format.WHOLE, new byte[bytes - AROUND_A_CELL]));
        return out.toByteArray();
    }

    private static BitReader read(byte[] block) {
        return Block.read(0, Arrays.copyOf(block, Block.HEADER_BYTES)).entries(RecordingFile.Source.of(block));
    }

    @Test
    void largestIsWrittenAndRead() {
        assertThat(read(write(64 << 20)).remainingBytes()).isEqualTo(64 << 20);
    }

    @Test
    void largerIsNeitherWrittenNorRead() {
        assertThatThrownBy(() -> write((64 << 20) + 1)).hasMessageContaining("too large");

        byte[] foreign = Block.encode(0, Block.Kind.KEY, 0, new byte[(64 << 20) + 1]);
        assertThatThrownBy(() -> read(foreign)).hasMessageContaining("limit of 67108864");
    }
}
