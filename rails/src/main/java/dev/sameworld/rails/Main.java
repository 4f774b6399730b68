package dev.sameworld.rails;

import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import com.badlogic.gdx.utils.GdxRuntimeException;
import dev.sameworld.rails.session.Session;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Reads the flags and opens the window. */
@Command(
        name = "sameworld rails",
        description = "Opens the railway editor. With no flags, it asks how to play.",
        sortOptions = false)
public final class Main implements Callable<Integer> {
    static final class Mode {
        @Option(names = "--alone", description = "Plays alone.")
        boolean alone;

        @Option(names = "--host", description = "Lets other machines join this one.")
        boolean host;

        @Option(names = "--join", paramLabel = "ADDRESS", description = "Joins HOST, HOST:PORT or a room's URL.")
        @Nullable
        String join;
    }

    @ArgGroup
    Mode mode = new Mode();

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "The port to host on (default: ${DEFAULT-VALUE}). 0 picks a free one.")
    int port = Session.USUAL_PORT;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "Where your railway is saved (default: ${DEFAULT-VALUE}).")
    Path data = Path.of(System.getProperty("user.home"), ".sameworld", "rails");

    @Option(names = "--jagged", description = "Does not smooth edges, which is much faster with no graphics card.")
    boolean jagged;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this.")
    boolean help;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Main()).execute(args));
    }

    @Override
    public Integer call() {
        Lwjgl3ApplicationConfiguration window = new Lwjgl3ApplicationConfiguration();
        window.setTitle("Sameworld Rails");
        window.setWindowedMode(App.WIDTH, App.HEIGHT);
        window.setWindowSizeLimits(1000, 700, -1, -1);
        window.setBackBufferConfig(8, 8, 8, 8, 0, 0, jagged ? 0 : 4);
        window.setForegroundFPS(60);
        window.disableAudio(true);
        App app = new App(this);
        try {
            new Lwjgl3Application(app, window);
            return 0;
        } catch (GdxRuntimeException failure) {
            if (app.opened()) {
                throw failure;
            }
            System.err.println(
                    "sameworld: cannot open a window, which needs a desktop with OpenGL 2: " + failure.getMessage());
            return 1;
        }
    }
}
