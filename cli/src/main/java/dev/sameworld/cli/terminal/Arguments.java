package dev.sameworld.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** In the C locale the JVM turns each byte past ASCII in an argument into U+FFFD, so that two names become one. */
public final class Arguments {
    private static final Path AS_TYPED = Path.of("/proc/self/cmdline");

    private Arguments() {}

    /** The arguments of this process, read again as UTF-8 if the JVM could not read them. */
    public static String[] restore(String[] given) {
        if (readable(given)) {
            return given;
        }
        String[] typed = typed(given.length);
        if (typed.length != given.length || !readable(typed)) {
            throw new Failure("an argument is not valid text in this locale", "use UTF-8, as with LC_ALL=C.UTF-8");
        }
        return typed;
    }

    private static boolean readable(String[] arguments) {
        return Arrays.stream(arguments).noneMatch(argument -> argument.contains("\uFFFD"));
    }

    private static String[] typed(int count) {
        try {
            String[] words = new String(Files.readAllBytes(AS_TYPED), UTF_8).split("\0", -1);
            // Each word ends with a NUL, so the last piece is not one.
            int end = words.length - 1;
            return Arrays.copyOfRange(words, Math.max(0, end - count), end);
        } catch (IOException notLinux) {
            return new String[0];
        }
    }
}
