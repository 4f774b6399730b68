package dev.sameworld.zstd.internal;

import static com.github.luben.zstd.ZstdDictContentType.RAW_CONTENT;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;
import dev.sameworld.Disconnected;
import dev.sameworld.internal.simulation.DictionaryCodec;
import java.util.function.Supplier;

/**
 * One zstd frame with no magic number, which states its size and ends in a checksum. Without the checksum, a wrong dictionary would
 * give wrong bytes in silence. Dictionaries are raw content, or zstd would parse one that began with its own magic number.
 */
public final class ZstdCodec implements DictionaryCodec {
    private static final int LEVEL = 3;
    private static final int MIN_WINDOW_LOG = 10;
    private static final int MAX_WINDOW_LOG = 27;

    /** The table has a slot for every 2^this bytes of window. At the level's own size, most of a large dictionary falls out. */
    private static final int BYTES_PER_SLOT_LOG = 2;

    private static final int CHECKSUM_FLAG = 0x04;

    private final Contexts<ZstdCompressCtx> compressors;
    private final Contexts<ZstdDecompressCtx> decompressors;

    public ZstdCodec() {
        this(ZstdCompressCtx::new, ZstdDecompressCtx::new);
    }

    ZstdCodec(Supplier<ZstdCompressCtx> newCompressor, Supplier<ZstdDecompressCtx> newDecompressor) {
        compressors = new Contexts<>(newCompressor, ZstdCompressCtx::reset, ZstdCompressCtx::close);
        decompressors = new Contexts<>(newDecompressor, ZstdDecompressCtx::reset, ZstdDecompressCtx::close);
    }

    @Override
    public byte[] compress(byte[] value, byte[] dictionary) {
        int reachLog = Long.SIZE - Long.numberOfLeadingZeros((long) dictionary.length + value.length);
        int windowLog = Math.max(MIN_WINDOW_LOG, Math.min(MAX_WINDOW_LOG, reachLog));
        return compressors.use(context -> context.setLevel(LEVEL)
                .setWindowLog(windowLog)
                .setHashLog(windowLog - BYTES_PER_SLOT_LOG)
                .setMagicless(true)
                .setContentSize(true)
                .setChecksum(true)
                .loadDict(dictionary, RAW_CONTENT)
                .compress(value));
    }

    @Override
    public byte[] decompress(byte[] frame, byte[] dictionary, int maxBytes) {
        int claimed = claimedBytes(frame, maxBytes);
        return decompressors.use(context -> {
            context.setMagicless(true).loadDict(dictionary, RAW_CONTENT);
            // The claim is only the peer's word, so the buffer grows past a likely size only when the frame has filled
            // it.
            for (long room = 2L * (dictionary.length + frame.length); ; room *= 4) {
                byte[] value = new byte[(int) Math.min(room, claimed)];
                try {
                    if (context.decompress(value, frame) != claimed) {
                        throw malformed("is not of the size that it states");
                    }
                    return value;
                } catch (ZstdException e) {
                    if (e.getErrorCode() != Zstd.errDstSizeTooSmall() || value.length == claimed) {
                        throw malformed("is damaged, or follows another value than this side has: " + e.getMessage());
                    }
                }
            }
        });
    }

    private static int claimedBytes(byte[] frame, int maxBytes) {
        long claimed = frame.length == 0 ? -1 : Zstd.getFrameContentSize(frame, 0, frame.length, true);
        if (claimed < 0 || (frame[0] & CHECKSUM_FLAG) == 0) {
            throw malformed("lacks a header with a size and a checksum");
        } else if (claimed > maxBytes) {
            throw new Disconnected(
                    Disconnected.Reason.TOO_LARGE,
                    "a zstd value of " + claimed + " bytes is past the limit of " + maxBytes);
        }
        return (int) claimed;
    }

    private static Disconnected malformed(String problem) {
        return new Disconnected(Disconnected.Reason.MALFORMED, "a zstd value " + problem);
    }
}
