import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Builds and serves the game, and does so again after each change: java Dev.java [FLAG...] */
public class Dev {
    static final boolean WINDOWS = File.separatorChar == '\\';
    static final List<String> BUILD = List.of({{build}});
    static final Set<String> NOT_SOURCES = Set.of("target", "build", "web");
    static final String JAVA = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    static final List<String> SERVE = List.of(
            JAVA, "--enable-native-access=ALL-UNNAMED", "-cp", "server/{{lib:server}}/*", "game.server.Main");

    public static void main(String[] flags) throws IOException, InterruptedException {
        List<String> serve = new ArrayList<>(SERVE);
        serve.addAll(List.of(flags));
        Runtime.getRuntime().addShutdownHook(new Thread(Dev::stop));
        while (true) {
            Map<File, Long> built = sources();
            System.out.println("Building");
            if (start(BUILD).waitFor() == 0) {
                start(serve);
            } else {
                System.out.println("The build failed. Mend it and save.");
            }
            while (sources().equals(built)) {
                Thread.sleep(200);
            }
            stop();
        }
    }

    static Process start(List<String> command) throws IOException {
        return new ProcessBuilder(command).inheritIO().start();
    }

    static void stop() {
        for (ProcessHandle child : ProcessHandle.current().children().toList()) {
            child.destroy();
            child.onExit().join();
        }
    }

    /** When each file that the build reads was last written. */
    static Map<File, Long> sources() {
        Map<File, Long> found = new HashMap<>();
        addSources(new File("."), found);
        return found;
    }

    static void addSources(File folder, Map<File, Long> found) {
        for (File file : Objects.requireNonNullElse(folder.listFiles(), new File[0])) {
            String name = file.getName();
            if (name.startsWith(".") || (new File(folder, "src").exists() && NOT_SOURCES.contains(name))) {
                continue;
            } else if (file.isDirectory()) {
                addSources(file, found);
            } else if (name.matches(".*\\.(java|kt|kts|xml)")) {
                found.put(file, file.lastModified());
            }
        }
    }
}
