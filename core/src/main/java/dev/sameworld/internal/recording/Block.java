package dev.sameworld.internal.recording;

import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Compression;
import dev.sameworld.internal.wire.Protocol;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * The header of a compressed, checksummed stretch of a recording.
 *
 * @param tick that of the last entry in it
 * @param length of the body, which follows
 */
record Block(long offset, Kind kind, long tick, int length, int checksum) {
    /** A kind's number is its place here. What a PART holds is of no use without the blocks that follow it. */
    enum Kind {
        HEAD,
        KEY_PART,
        KEY,
        DIFFS_PART,
        DIFFS,
        END,
        /** This number and all above it, which a later version may put between ticks. It is checked, and passed over. */
        EXTRA
    }

    static final int HEADER_BYTES = 21;

    /** Once inflated. A block is cut after the entry that takes it past 1 MiB, so only one huge value comes near this. */
    static final int MOST_BYTES = 64 << 20;

    private static final List<Kind> KINDS = List.of(Kind.values());
    private static final int CHECKED_BYTES = HEADER_BYTES - Integer.BYTES;

    /** The header and the body. */
    static byte[] encode(long offset, Kind kind, long tick, byte[]... entries) {
        byte[] body = Compression.deflate(new BitWriter(), entries).toBytes();
        ByteBuffer block = ByteBuffer.allocate(HEADER_BYTES + body.length);
        block.put((byte) KINDS.indexOf(kind)).putLong(tick).putInt(body.length).putInt(checksum(body));
        return block.putInt(checksum(offset, block.array())).put(body).array();
    }

    /** Returns null if the header fails its checksum. */
    static @Nullable Block read(long offset, byte[] header) {
        ByteBuffer in = ByteBuffer.wrap(header);
        if (in.getInt(CHECKED_BYTES) != checksum(offset, header)) {
            return null;
        }
        int kind = Byte.toUnsignedInt(in.get());
        long tick = in.getLong();
        int length = in.getInt();
        // Deflate makes what it cannot shrink a little larger.
        if (tick < 0 || tick > Protocol.MAX_SAFE_INTEGER || length < 0 || length > MOST_BYTES + MOST_BYTES / 64) {
            throw BadRecording.damaged("the block at byte " + offset + " has an impossible header");
        }
        return new Block(offset, KINDS.get(Math.min(kind, KINDS.size() - 1)), tick, length, in.getInt());
    }

    /** The offset counts, so that a block that is lost or out of place shows. */
    private static int checksum(long offset, byte[] header) {
        return checksum(ByteBuffer.allocate(Long.BYTES + CHECKED_BYTES)
                .putLong(offset)
                .put(header, 0, CHECKED_BYTES)
                .array());
    }

    private static int checksum(byte[] bytes) {
        CRC32 crc = new CRC32();
        crc.update(bytes);
        return (int) crc.getValue();
    }

    long end() {
        return offset + HEADER_BYTES + length;
    }

    boolean holdsDiffs() {
        return kind == Kind.DIFFS || kind == Kind.DIFFS_PART;
    }

    boolean intact(RecordingFile.Source source) {
        return checksum(body(source)) == checksum;
    }

    BitReader entries(RecordingFile.Source source) {
        byte[] body = body(source);
        if (checksum(body) != checksum) {
            throw failsChecksum(offset);
        }
        return BadRecording.decoding(
                "the block at byte " + offset,
                () -> new BitReader(Compression.inflate(new BitReader(body), MOST_BYTES)));
    }

    private byte[] body(RecordingFile.Source source) {
        return source.read(offset + HEADER_BYTES, length);
    }

    static BadRecording failsChecksum(long offset) {
        return BadRecording.damaged("the block at byte " + offset + " fails its checksum");
    }
}
