package dev.sameworld.internal.wire;

import dev.sameworld.Disconnected;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads the protocol's primitives from a peer's bytes. Every length is checked before anything is allocated for it. */
public final class BitReader {
    private static final int MAX_GAMMA_ZEROS = 52;

    private final byte[] bytes;
    private final @Nullable ValueBudget budget;
    private long position;

    public BitReader(byte[] bytes) {
        this(bytes, null);
    }

    public BitReader(byte[] bytes, @Nullable ValueBudget budget) {
        this.bytes = bytes;
        this.budget = budget;
    }

    /** Call it before making so many values. */
    public void countValues(int count) {
        if (budget != null) {
            budget.spend(count);
        }
    }

    public static Disconnected malformed(String problem) {
        return new Disconnected(Disconnected.Reason.MALFORMED, problem);
    }

    public static Disconnected tooLarge(String what, long size, long limit) {
        return tooLarge(what, size, limit, "");
    }

    /** For a limit that has a setting, as {@link Bounds} cites it. */
    public static Disconnected tooLarge(String what, long size, long limit, String setting) {
        return new Disconnected(
                Disconnected.Reason.TOO_LARGE,
                what + " of " + Long.toUnsignedString(size) + " is over the limit of " + limit + setting);
    }

    public boolean hasMore() {
        return position < 8L * bytes.length;
    }

    public int remainingBytes() {
        return (int) ((8L * bytes.length - position) >>> 3);
    }

    public long bits(int count) {
        if (position + count > 8L * bytes.length) {
            throw malformed("the message ends too soon");
        }
        long value = bitsAt(bytes, position, count);
        position += count;
        return value;
    }

    static long bitsAt(byte[] bytes, long start, int count) {
        long value = 0;
        long at = start;
        long end = start + count;
        for (; end - at >= 8 && (at & 7) == 0; at += 8) {
            value = (value << 8) | (bytes[(int) (at >>> 3)] & 0xFF);
        }
        while (at < end) {
            int available = 8 - (int) (at & 7);
            int taken = (int) Math.min(available, end - at);
            value = (value << taken) | ((bytes[(int) (at >>> 3)] >> (available - taken)) & ((1 << taken) - 1));
            at += taken;
        }
        return value;
    }

    public boolean bit() {
        return bits(1) == 1;
    }

    public int octet() {
        return (int) bits(8);
    }

    public boolean flag() {
        int value = octet();
        if (value > 1) {
            throw malformed("a boolean is " + value);
        }
        return value == 1;
    }

    public long uint() {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            long group = bits(8);
            if (shift == 63 && group > 1) {
                throw malformed("a number has more than 64 bits");
            }
            value |= (group & 0x7F) << shift;
            if (group < 0x80) {
                return value;
            }
        }
    }

    public long uint(long min, long max, String what) {
        long value = uint();
        if (value < min || value > max) {
            throw malformed(what + " is out of range: " + Long.toUnsignedString(value));
        }
        return value;
    }

    /** Reads a place in a list of this size. */
    public int index(int size, String what) {
        return (int) uint(0, size - 1L, what);
    }

    /** Reads how many items follow, each of at least one byte. */
    public int count(int limit, String what) {
        return checkCount(uint(), limit, what);
    }

    public int checkCount(long count, int limit, String what) {
        if (count < 0 || count > limit) {
            throw tooLarge(what, count, limit);
        }
        if (count > remainingBytes()) {
            throw malformed("the message ends too soon for " + what + " of " + count);
        }
        return (int) count;
    }

    public long sint() {
        return unzigzag(uint());
    }

    public long gamma() {
        int zeros = 0;
        while (!bit()) {
            if (++zeros > MAX_GAMMA_ZEROS) {
                throw malformed("a gamma code is too long");
            }
        }
        return ((1L << zeros) | bits(zeros)) - 1;
    }

    public long sgamma() {
        return unzigzag(gamma());
    }

    public float f32() {
        return Float.intBitsToFloat((int) bits(32));
    }

    public double f64() {
        return Double.longBitsToDouble(bits(64));
    }

    public String text(int maxCodePoints) {
        byte[] utf8 = blob((int) Math.min(Integer.MAX_VALUE, 4L * maxCodePoints));
        String text;
        try {
            text = StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(utf8))
                    .toString();
        } catch (CharacterCodingException e) {
            throw malformed("a text is not UTF-8");
        }
        int codePoints = text.codePointCount(0, text.length());
        if (codePoints > maxCodePoints) {
            throw tooLarge("a text's length", codePoints, maxCodePoints);
        }
        return text;
    }

    public byte[] blob(int maxBytes) {
        return raw(count(maxBytes, "a length in bytes"));
    }

    public byte[] rest() {
        return raw(remainingBytes());
    }

    public <T> List<T> list(int limit, String what, Supplier<T> readItem) {
        int count = count(limit, what);
        countValues(count);
        List<T> items = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            items.add(readItem.get());
        }
        return items;
    }

    /** The byte this far past the one that the next bit is in, or 0 past the end. */
    int peek(int ahead) {
        long index = (position >>> 3) + ahead;
        return index < bytes.length ? bytes[(int) index] & 0xFF : 0;
    }

    void skip(int length) {
        if (length > remainingBytes()) {
            throw malformed("the message ends too soon");
        }
        position += 8L * length;
    }

    public void pad() {
        position = (position + 7) & ~7L;
    }

    public void expectEnd() {
        pad();
        if (hasMore()) {
            throw malformed("the message goes on past its end");
        }
    }

    public byte[] raw(int length) {
        byte[] copy = new byte[length];
        if ((position & 7) == 0) {
            System.arraycopy(bytes, (int) (position >>> 3), copy, 0, length);
            position += 8L * length;
        } else {
            for (int i = 0; i < length; i++) {
                copy[i] = (byte) bits(8);
            }
        }
        return copy;
    }

    private static long unzigzag(long value) {
        return (value >>> 1) ^ -(value & 1);
    }
}
