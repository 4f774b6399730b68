package dev.sameworld.server;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An installed JDK that can run the engine, and is of another release than this one. */
record OtherJdk(Path java, int release) {
    private static final Pattern VERSION = Pattern.compile("JAVA_VERSION=\"(\\d+)");

    /** The one furthest from this release. */
    static Optional<OtherJdk> find() {
        int here = Runtime.version().feature();
        String home = System.getProperty("user.home");
        Stream<File> named = System.getenv().entrySet().stream()
                .filter(variable -> variable.getKey().matches("(JAVA|JDK)\\w*HOME\\w*"))
                .map(variable -> new File(variable.getValue()));
        Stream<File> installed = Stream.of(
                        "/usr/lib/jvm",
                        "/usr/java",
                        "/opt/java",
                        "/Library/Java/JavaVirtualMachines",
                        "C:/Program Files/Java",
                        "C:/Program Files/Eclipse Adoptium",
                        home + "/.jdks",
                        home + "/.sdkman/candidates/java")
                .flatMap(folder -> Stream.ofNullable(new File(folder).listFiles()))
                .flatMap(Arrays::stream);
        return Stream.concat(named, installed)
                .flatMap(folder -> Stream.of(folder, new File(folder, "Contents/Home")))
                .flatMap(folder -> at(folder.toPath()).stream())
                .filter(jdk -> jdk.release >= 17 && jdk.release != here)
                .max(Comparator.comparingInt(jdk -> Math.abs(jdk.release - here)));
    }

    private static Optional<OtherJdk> at(Path home) {
        try {
            Matcher version = VERSION.matcher(Files.readString(home.resolve("release")));
            return Stream.of("bin/java", "bin/java.exe")
                    .map(home::resolve)
                    .filter(java -> Files.isExecutable(java) && version.find(0))
                    .findFirst()
                    .map(java -> new OtherJdk(java, Integer.parseInt(version.group(1))));
        } catch (IOException notAJdk) {
            return Optional.empty();
        }
    }
}
