package dev.sameworld.internal.wire;

import java.util.Arrays;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;

/** The DEFLATE section. */
public final class Compression {
    /** Below this, setting up a deflater costs more than the bytes are worth. */
    private static final int MIN_BYTES = 512;

    private static final int CHUNK_BYTES = 8192;

    private Compression() {}

    /** Returns the sections as they are, or as one DEFLATE section if that is smaller. */
    public static byte[] shrink(byte[] sections) {
        if (sections.length < MIN_BYTES) {
            return sections;
        }
        BitWriter out = deflate(Section.DEFLATE.start(), sections);
        return out.byteLength() < sections.length ? out.toBytes() : sections;
    }

    /** Appends what {@link #inflate} reads as the pieces joined. There must be at least one. */
    public static BitWriter deflate(BitWriter out, byte[]... pieces) {
        long length = 0;
        for (byte[] piece : pieces) {
            length += piece.length;
        }
        out.uint(length);
        Deflater deflater = new Deflater(Deflater.BEST_SPEED, true);
        try {
            byte[] chunk = new byte[CHUNK_BYTES];
            for (int i = 0; i < pieces.length - 1; i++) {
                deflater.setInput(pieces[i]);
                while (!deflater.needsInput()) {
                    out.raw(chunk, 0, deflater.deflate(chunk));
                }
            }
            deflater.setInput(pieces[pieces.length - 1]);
            deflater.finish();
            while (!deflater.finished()) {
                out.raw(chunk, 0, deflater.deflate(chunk));
            }
        } finally {
            deflater.end();
        }
        return out;
    }

    /** Takes the rest of the reader. Memory follows the bytes that come out, never the length that a peer states. */
    public static byte[] inflate(BitReader in, int maxBytes) {
        long length = in.uint();
        if (length < 0 || length > maxBytes) {
            throw BitReader.tooLarge("an inflated size", length, maxBytes);
        }
        byte[] sections = new byte[(int) Math.min(length, CHUNK_BYTES)];
        Inflater inflater = new Inflater(true);
        try {
            int filled = fill(sections, 0, inflater, in);
            while (filled == sections.length && filled < length) {
                sections = Arrays.copyOf(sections, (int) Math.min(length, 2L * filled));
                filled = fill(sections, filled, inflater, in);
            }
            if (filled < length || fill(new byte[1], 0, inflater, in) > 0 || !inflater.finished()) {
                throw BitReader.malformed("compressed data does not have the length that it states");
            }
            in.skip(in.remainingBytes());
            return sections;
        } catch (DataFormatException e) {
            throw BitReader.malformed("compressed data is damaged");
        } finally {
            inflater.end();
        }
    }

    /** Returns how far the array is then filled, which is short of its end only if the data is. */
    private static int fill(byte[] array, int from, Inflater inflater, BitReader in) throws DataFormatException {
        int filled = from;
        while (filled < array.length && !inflater.finished()) {
            if (inflater.needsInput()) {
                inflater.setInput(in.raw(Math.min(CHUNK_BYTES, in.remainingBytes())));
            }
            int count = inflater.inflate(array, filled, array.length - filled);
            if (count == 0 && !(inflater.needsInput() && in.remainingBytes() > 0)) {
                break;
            }
            filled += count;
        }
        return filled;
    }
}
