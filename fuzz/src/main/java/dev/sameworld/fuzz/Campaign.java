package dev.sameworld.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One run of Jazzer on one target, in a JVM of its own. Its folder keeps the corpus from run to run. */
record Campaign(Path folder, Class<?> entry, String name) {
    private static final int MOST_INPUT_BYTES = 8192;
    private static final int MOST_FAULTS = 20;
    private static final int HANG_SECONDS = 30;
    private static final Pattern PROGRESS = Pattern.compile("(?m)^#(\\d+)\\s+\\w+\\s+cov: (\\d+)");

    /** The edges are those of our own code that some input has taken. */
    record Result(long executions, long seedEdges, long edges, List<Path> faults) {}

    Path log() {
        return folder.resolve("log.txt");
    }

    /** Throws an {@link IOException} if Jazzer does not run. */
    Result run(Target target, int seconds) throws IOException, InterruptedException {
        List<byte[]> seeds = target.seeds();
        Path corpus = Files.createDirectories(folder.resolve("corpus"));
        Path faults = Files.createDirectories(folder.resolve("faults"));
        for (Path earlier : list(faults)) {
            // It is tried again, and so comes back unless it has been mended.
            Files.move(earlier, corpus.resolve(earlier.getFileName()), StandardCopyOption.REPLACE_EXISTING);
        }
        for (int i = 0; i < seeds.size(); i++) {
            Files.write(corpus.resolve("seed-" + i), seeds.get(i));
        }
        Process jazzer = new ProcessBuilder(command(target.plays(), seconds))
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log().toFile())
                .start();
        Thread stop = new Thread(jazzer::destroyForcibly);
        Runtime.getRuntime().addShutdownHook(stop);
        int status = jazzer.waitFor();
        Runtime.getRuntime().removeShutdownHook(stop);
        List<MatchResult> progress =
                PROGRESS.matcher(Files.readString(log(), ISO_8859_1)).results().toList();
        List<Path> found = list(faults);
        if (found.isEmpty() && (status != 0 || progress.isEmpty())) {
            throw new IOException("Jazzer ended with status " + status + "; see " + log());
        } else if (progress.isEmpty()) {
            return new Result(0, 0, 0, found);
        }
        MatchResult last = progress.get(progress.size() - 1);
        MatchResult loaded = progress.stream()
                .filter(line -> line.group().contains("INITED"))
                .findFirst()
                .orElse(last);
        return new Result(
                Long.parseLong(last.group(1)), Long.parseLong(loaded.group(2)), Long.parseLong(last.group(2)), found);
    }

    private List<String> command(boolean coverageOnly, int seconds) {
        String classPath = Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .map(part -> Path.of(part).toAbsolutePath().toString())
                .collect(Collectors.joining(File.pathSeparator));
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                "-XX:+UseSerialGC",
                // A run of minutes is too short to repay the full compiler.
                "-XX:TieredStopAtLevel=" + (seconds < 600 ? 1 : 4),
                "-XX:-OmitStackTraceInFastThrow",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                classPath,
                "com.code_intelligence.jazzer.Jazzer",
                "--target_class=" + entry.getName(),
                "--target_args=" + name,
                "--instrumentation_includes=dev.sameworld.**",
                "--instrumentation_excludes=" + Campaign.class.getPackageName() + ".**",
                "--custom_hook_includes=dev.sameworld.**",
                "--trace=" + (coverageOnly ? "cov" : "cov:cmp"),
                "--disabled_hooks=" + (coverageOnly ? "com.code_intelligence.jazzer.runtime.TraceCmpHooks" : ""),
                "--keep_going=" + MOST_FAULTS,
                "-artifact_prefix=faults/",
                "-max_total_time=" + seconds,
                "-max_len=" + MOST_INPUT_BYTES,
                // Few of our inputs are still valid after many changes at once.
                "-mutate_depth=2",
                "-timeout=" + HANG_SECONDS,
                "-report_slow_units=" + HANG_SECONDS,
                "corpus");
    }

    private static List<Path> list(Path directory) throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.sorted().toList();
        }
    }
}
