package dev.sameworld.bench.measure;

import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts a server as {@code ./sameworld} does, through {@code scripts/java}, on this process's JDK and class path. */
public final class ServerJvm {
    public static final String ONLY_WARNINGS = "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn";

    private ServerJvm() {}

    /** The process that it starts is the JVM itself. {@code JAVA_OPTS} applies, and then the options. */
    public static ProcessBuilder of(List<String> options, Class<?> main, String... arguments) {
        List<String> command = new ArrayList<>();
        command.add(checkout().resolve("scripts/java").toString());
        command.addAll(options);
        command.addAll(List.of("--enable-native-access=ALL-UNNAMED", "-cp", System.getProperty("java.class.path")));
        command.add(main.getName());
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        return builder;
    }

    /** The checkout that this class was built in. */
    public static Path checkout() {
        Path code = code();
        for (Path folder = code; folder != null; folder = folder.getParent()) {
            if (Files.isRegularFile(folder.resolve("scripts/java"))) {
                return folder;
            }
        }
        throw new FailedRun(code + " is not inside a checkout; run the benchmark with scripts/bench");
    }

    private static Path code() {
        try {
            return Path.of(ServerJvm.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }
}
