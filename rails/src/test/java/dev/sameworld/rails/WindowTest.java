package dev.sameworld.rails;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Entity;
import dev.sameworld.client.Client;
import dev.sameworld.examples.rails.Rails;
import dev.sameworld.examples.rails.network.Network;
import dev.sameworld.examples.rails.network.Point;
import dev.sameworld.examples.rails.network.Pose;
import dev.sameworld.examples.rails.network.References;
import dev.sameworld.examples.rails.network.Track;
import dev.sameworld.examples.rails.network.Train;
import dev.sameworld.examples.rails.server.RailsRules;
import dev.sameworld.rails.draw.Camera;
import dev.sameworld.server.Server;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs the real program on a display of its own, and works it with the pointer and the keys. scripts/test installs what it needs. */
@EnabledOnOs(OS.LINUX)
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WindowTest {
    private final List<Process> started = new ArrayList<>();
    private String display = "";

    @AfterEach
    void stopWhatWasStarted() throws InterruptedException {
        Collections.reverse(started);
        for (Process process : started) {
            process.destroy();
            process.waitFor();
        }
    }

    @Test
    void tapeDraggedInTheWindowReachesASecondClient(@TempDir Path data) throws Exception {
        display = ":"
                + awaitLine(
                        start(
                                "Xvfb",
                                "-displayfd",
                                "1",
                                "-nolisten",
                                "tcp",
                                "-screen",
                                "0",
                                App.WIDTH + "x" + App.HEIGHT + "x24"),
                        "");
        try (Server server = Server.of(RailsRules.LAKESIDE).port(0).start();
                Client bob = Client.join(Rails.GAME, server.url(RailsRules.LAKESIDE, "lobby"))) {
            Process window = start(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "-XX:TieredStopAtLevel=1",
                    "-XX:+UseSerialGC",
                    "-cp",
                    System.getProperty("java.class.path"),
                    Main.class.getName(),
                    "--jagged",
                    "--data=" + data,
                    "--join=" + server.address().getAuthority());
            awaitLine(window, "Joined");
            List<Entity> before = bob.world().entities(Track.class);
            Network network = new Network(bob.world().snapshot(), new References());
            // Up the mountain branch, letting go on its right.
            Point from = network.pose(
                            network.nearest(before, new Point(-90, 345)).orElseThrow())
                    .point();
            Pose to = network.pose(network.nearest(before, new Point(-220, 405)).orElseThrow());

            send("mousemove " + pixel(from) + " key 4 mousedown 1 mousemove "
                    + pixel(to.shifted(-20).point()) + " mouseup 1");

            updateUntil(bob, () -> bob.world().entities(Track.class).size() > before.size());
            List<Entity> laid = new ArrayList<>(bob.world().entities(Track.class));
            laid.removeAll(before);
            assertThat(laid).hasSize(1);
            Point end = new Network(bob.world(), new References())
                    .curve(laid.get(0))
                    .pose(1)
                    .point();
            assertThat(end.distanceTo(to.shifted(-Track.SPACING).point())).isLessThan(3);

            send("key z");
            updateUntil(bob, () -> bob.world().entities(Track.class).equals(before));

            updateUntil(bob, () -> bob.world().step() > 60);
            send("key space");
            updateUntil(bob, () -> bob.world().speed() == 0);
            send("key c");
            // Any step that the window had yet to run spreads the fault, so another of the train's values may be named
            // first.
            assertThat(awaitLine(window, "Drift"))
                    .containsAnyOf(bob.world().entities(Train.class).stream()
                            .map(train -> " of " + train + " is ")
                            .toArray(String[]::new));
        }
    }

    private static String pixel(Point place) {
        Point pixel = new Camera(App.WIDTH, App.HEIGHT).onScreen(place);
        return Math.round(pixel.x()) + " " + Math.round(pixel.y());
    }

    private static void updateUntil(Client client, BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            client.update(Duration.ofMillis(50));
        }
    }

    private void send(String input) throws IOException, InterruptedException {
        assertThat(start(("xdotool " + input).split(" ", -1)).waitFor()).isZero();
    }

    private Process start(String... command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().put("DISPLAY", display);
        builder.environment().remove("WAYLAND_DISPLAY");
        Process process = builder.start();
        started.add(process);
        return process;
    }

    private static String awaitLine(Process process, String start) {
        return process.inputReader()
                .lines()
                .filter(line -> line.startsWith(start))
                .findFirst()
                .orElseThrow(() -> new AssertionError("the program ended before it printed \"" + start + "\""));
    }
}
