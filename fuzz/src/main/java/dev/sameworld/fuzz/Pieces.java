package dev.sameworld.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An input as several pieces. Marks part them, where lengths would make nonsense of the rest after each inserted byte. */
public final class Pieces {
    private static final String MARK = "\u00F5\u00A7\u00C0";

    private Pieces() {}

    /** There is always at least one. */
    public static List<byte[]> split(byte[] input) {
        return Arrays.stream(new String(input, ISO_8859_1).split(MARK, -1))
                .map(piece -> piece.getBytes(ISO_8859_1))
                .toList();
    }

    public static byte[] join(List<byte[]> pieces) {
        return pieces.stream()
                .map(piece -> new String(piece, ISO_8859_1))
                .collect(Collectors.joining(MARK))
                .getBytes(ISO_8859_1);
    }

    public static byte[] ofTexts(String... pieces) {
        return join(Arrays.stream(pieces).map(piece -> piece.getBytes(UTF_8)).toList());
    }

    /** Exactly this many, of which those that the input lacks are empty. */
    public static List<String> texts(byte[] input, int count) {
        return Stream.concat(split(input).stream().map(piece -> new String(piece, UTF_8)), Stream.generate(() -> ""))
                .limit(count)
                .toList();
    }

    /** A number below the count, from a piece's first byte. */
    public static int choice(byte[] piece, int count) {
        return piece.length == 0 ? 0 : Byte.toUnsignedInt(piece[0]) % count;
    }

    /** What follows that byte. */
    public static byte[] tail(byte[] piece) {
        return Arrays.copyOfRange(piece, Math.min(1, piece.length), piece.length);
    }
}
