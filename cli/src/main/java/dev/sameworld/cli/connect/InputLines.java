package dev.sameworld.cli.connect;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sameworld.cli.terminal.Failure;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CodingErrorAction;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** Reads lines on a thread of its own, and only a few ahead, since a read blocks and the room does not wait. */
final class InputLines implements AutoCloseable {
    private static final int MAX_LINE_CHARACTERS = 8 << 20;

    /** Stands for bytes that are not text. Half a surrogate pair cannot come from bytes that are. */
    private static final char UNREADABLE = '\uDC00';

    private static final char BYTE_ORDER_MARK = '\uFEFF';

    /** Lines count from 1. Blank ones are counted, and not handed on. */
    record Line(long number, String raw) {
        /** Throws {@link BadLine} if the line could not be read whole. */
        String text() {
            if (raw.length() > MAX_LINE_CHARACTERS) {
                throw new BadLine("longer than " + MAX_LINE_CHARACTERS + " characters; send less at once");
            }
            if (raw.codePoints().anyMatch(codePoint -> codePoint == UNREADABLE)) {
                throw new BadLine("not UTF-8; save the input as UTF-8");
            }
            return raw;
        }
    }

    private final BlockingQueue<Line> ahead = new LinkedBlockingQueue<>(PendingCommands.WINDOW);

    /** Those ahead may come to one line that is too long, and no more. */
    private final Semaphore spareCharacters = new Semaphore(MAX_LINE_CHARACTERS + 1);

    private final Thread thread;
    private volatile boolean exhausted;
    private volatile @Nullable IOException failure;

    InputLines(InputStream in) {
        this.thread = new Thread(() -> readAll(in), "sameworld-input");
        thread.setDaemon(true);
    }

    void start() {
        thread.start();
    }

    /** The next line, if one has come. */
    @Nullable
    Line poll() {
        Line line = ahead.poll();
        if (line != null) {
            spareCharacters.release(line.raw().length());
        }
        return line;
    }

    /** Whether every line has been taken. Throws if that is because reading failed. */
    boolean ended() {
        boolean ended = exhausted && ahead.isEmpty();
        IOException cause = failure;
        if (ended && cause != null) {
            throw new Failure("cannot read the input: " + cause.getMessage(), "give it a file, a pipe or a terminal");
        }
        return ended;
    }

    private void readAll(InputStream in) {
        try {
            Reader reader = decode(new BufferedInputStream(in));
            StringBuilder text = new StringBuilder();
            long number = 0;
            for (int previous = 0, next = reader.read(); next >= 0; previous = next, next = reader.read()) {
                if (next == '\r' || (next == '\n' && previous != '\r')) {
                    hand(++number, text);
                } else if (next != '\n' && !isMark(next, text) && text.length() <= MAX_LINE_CHARACTERS) {
                    text.append((char) next);
                }
            }
            hand(number + 1, text);
        } catch (IOException e) {
            failure = e;
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        } finally {
            exhausted = true;
        }
    }

    /** UTF-8, unless it begins with the mark of UTF-16, which is what Windows PowerShell writes. */
    private static Reader decode(BufferedInputStream in) throws IOException {
        in.mark(2);
        int first = in.read();
        boolean wide = (first == 0xFF || first == 0xFE) && in.read() == (first ^ 1);
        // A terminal's end of input is told only once.
        if (first < 0) {
            return Reader.nullReader();
        }
        in.reset();
        return new BufferedReader(new InputStreamReader(
                in,
                (wide ? UTF_16 : UTF_8)
                        .newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .replaceWith(String.valueOf(UNREADABLE))));
    }

    /** Any line may begin with a mark, as files that have one get joined together. */
    private static boolean isMark(int next, StringBuilder lineSoFar) {
        return next == BYTE_ORDER_MARK && lineSoFar.isEmpty();
    }

    private void hand(long number, StringBuilder text) throws InterruptedException {
        String line = text.toString();
        text.setLength(0);
        if (line.length() > MAX_LINE_CHARACTERS || !line.isBlank()) {
            spareCharacters.acquire(line.length());
            ahead.put(new Line(number, line));
        }
    }

    @Override
    public void close() {
        thread.interrupt();
    }
}
