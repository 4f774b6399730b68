package dev.sameworld.internal.wire;

import java.io.ByteArrayOutputStream;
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

    /** Appends what {@link #inflate} reads. */
    public static BitWriter deflate(BitWriter out, byte[] sections) {
        out.uint(sections.length);
        Deflater deflater = new Deflater(Deflater.BEST_SPEED, true);
        try {
            deflater.setInput(sections);
            deflater.finish();
            byte[] chunk = new byte[CHUNK_BYTES];
            while (!deflater.finished()) {
                out.raw(chunk, 0, deflater.deflate(chunk));
            }
        } finally {
            deflater.end();
        }
        return out;
    }

    public static byte[] inflate(BitReader in, int maxBytes) {
        long length = in.uint();
        if (length < 0 || length > maxBytes) {
            throw BitReader.tooLarge("an inflated size", length, maxBytes);
        }
        ByteArrayOutputStream sections = new ByteArrayOutputStream();
        Inflater inflater = new Inflater(true);
        try {
            inflater.setInput(in.rest());
            byte[] chunk = new byte[CHUNK_BYTES];
            for (int count; sections.size() <= length && (count = inflater.inflate(chunk)) > 0; ) {
                sections.write(chunk, 0, count);
            }
            if (!inflater.finished() || sections.size() != length) {
                throw BitReader.malformed("compressed data does not have the length that it states");
            }
            return sections.toByteArray();
        } catch (DataFormatException e) {
            throw BitReader.malformed("compressed data is damaged");
        } finally {
            inflater.end();
        }
    }
}
