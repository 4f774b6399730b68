package dev.sameworld.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads figures from the manual's words and from the code, in bytes, milliseconds or ones. */
final class Figures {
    private static final Map<String, Long> UNITS = Map.of(
            "KiB",
            1L << 10,
            "MiB",
            1L << 20,
            "GiB",
            1L << 30,
            "ms",
            1L,
            "s",
            1000L,
            "minutes",
            60_000L,
            "day",
            86_400_000L);
    private static final Pattern IN_WORDS = Pattern.compile("(\\d+(?:,\\d{3})*)(?:\\^(\\d+))?(?: (\\w+))?");
    private static final String EXPRESSION = "(?:Duration\\.of(\\w+)\\()?(\\d[\\d_]*(?: (?:<<|\\*\\*?) [\\d_]+)*)";

    final List<Path> files = new ArrayList<>();

    Figures() throws IOException {
        for (String module : List.of("core", "client", "server", "cluster", "zstd", "cli", "web")) {
            try (Stream<Path> all = Files.walk(Path.of("..", module, module.equals("web") ? "src" : "src/main/java"))) {
                all.filter(file -> file.toString().matches(".*\\.(java|js)")).forEach(files::add);
            }
        }
    }

    static List<Long> in(String words) {
        return IN_WORDS.matcher(words)
                .results()
                .map(found -> {
                    long number = Long.parseLong(found.group(1).replace(",", ""));
                    long power = found.group(2) == null
                            ? number
                            : (long) Math.pow((double) number, Integer.parseInt(found.group(2)));
                    return power * UNITS.getOrDefault(String.valueOf(found.group(3)), 1L);
                })
                .toList();
    }

    static long of(String name, Object value) {
        if (value instanceof Duration time) {
            return time.toMillis();
        }
        long number = ((Number) value).longValue();
        return name.endsWith("_NANOS") ? number / 1_000_000 : name.endsWith("_SECONDS") ? number * 1000 : number;
    }

    /** For a source as limits.txt names it. Several files may have its name, but they must agree if they have the figure. */
    List<Long> at(String source) {
        boolean inText = source.contains(":");
        String[] halves = source.split(inText ? ":" : "\\.", 2);
        List<List<Long>> found = files.stream()
                .filter(file -> file.endsWith(inText ? halves[0] : halves[0] + ".java"))
                .flatMap(file -> (inText ? after(halves[1], file) : constant(halves[1], file)).stream())
                .distinct()
                .toList();
        assertThat(found).as(source).hasSize(1);
        return found.get(0);
    }

    private static Optional<List<Long>> constant(String name, Path file) {
        String type = file.subpath(5, file.getNameCount())
                .toString()
                .replaceAll("[/\\\\]", ".")
                .replace(".java", "");
        try {
            Field field = Class.forName(type).getDeclaredField(name);
            field.setAccessible(true);
            return Optional.of(List.of(of(name, field.get(null))));
        } catch (NoSuchFieldException another) {
            return Optional.empty();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(type, e);
        }
    }

    /** The first value that is given to the word or compared with it, or its first numeric arguments. */
    private static Optional<List<Long>> after(String word, Path file) {
        try {
            Matcher found = Pattern.compile("\\b" + word + "(?: = |\\(|, |\", limit\\)\\.compareTo\\()" + EXPRESSION
                            + "(?:, (\\d+)\\))?")
                    .matcher(Files.readString(file));
            if (!found.find()) {
                return Optional.empty();
            }
            long first = evaluate(found.group(2)) * ("Seconds".equals(found.group(1)) ? 1000 : 1);
            return Optional.of(
                    found.group(3) == null ? List.of(first) : List.of(first, Long.parseLong(found.group(3))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static long evaluate(String expression) {
        String[] terms = expression.replace("_", "").split(" ", -1);
        long value = Long.parseLong(terms[0]);
        for (int i = 1; i < terms.length; i += 2) {
            long next = Long.parseLong(terms[i + 1]);
            value = switch (terms[i]) {
                case "<<" -> value << next;
                case "**" -> (long) Math.pow((double) value, (double) next);
                default -> value * next;
            };
        }
        return value;
    }
}
