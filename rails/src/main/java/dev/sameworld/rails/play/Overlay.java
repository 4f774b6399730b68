package dev.sameworld.rails.play;

import com.badlogic.gdx.utils.Align;
import dev.sameworld.Drift;
import dev.sameworld.Entity;
import dev.sameworld.World;
import dev.sameworld.client.Client;
import dev.sameworld.client.Simulator;
import dev.sameworld.examples.rails.network.Point;
import dev.sameworld.examples.rails.network.Train;
import dev.sameworld.examples.rails.traffic.Motion;
import dev.sameworld.rails.draw.TrafficArt;
import dev.sameworld.rails.ui.Box;
import dev.sameworld.rails.ui.Style;
import dev.sameworld.rails.ui.Ui;
import java.time.Duration;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the link costs, and whether this client's simulation agrees with the server's. */
final class Overlay {
    private static final double WIDTH = 250;
    private static final long SECOND = Duration.ofSeconds(1).toNanos();
    private static final long DRIFT_SHOWN_FOR = 12 * SECOND;

    private final Editor editor;
    private final Client client;
    private long sampledNanos = System.nanoTime();
    private long receivedBefore;
    private long sentBefore;
    private String traffic = "";
    private long workNanos;
    private int frames;
    private String pace = "";

    private Entity corrupted = Entity.NONE;
    private @Nullable Drift drift;
    private long driftNanos;

    Overlay(Editor editor) {
        this.editor = editor;
        this.client = editor.client;
        this.receivedBefore = client.bytesReceived();
        client.simulator().onDrift(found -> {
            // One repair may name many values, and the train that was corrupted is the one to tell of.
            if (drift == null
                    || drift.step() != found.step()
                    || (found.entity().equals(corrupted) && !drift.entity().equals(corrupted))) {
                drift = found;
                driftNanos = System.nanoTime();
                System.out.println("Drift " + found);
            }
        });
    }

    /** Sets back the train that is nearest the middle of the window, on this client alone. */
    void corruptATrain() {
        World world = client.replica();
        Point middle = editor.map.camera.centre();
        Function<Entity, Optional<Point>> nose = train -> TrafficArt.behindNose(world, train, 0);
        world.entities(Train.class).stream()
                .filter(train -> nose.apply(train).isPresent())
                .min(Comparator.comparingDouble(
                        train -> nose.apply(train).orElseThrow().distanceTo(middle)))
                .ifPresentOrElse(
                        train -> {
                            client.simulator()
                                    .corrupt(
                                            train,
                                            new Motion(
                                                    world.get(train, Motion.class)
                                                                    .odometer()
                                                            - 30,
                                                    0));
                            corrupted = train;
                            drift = null;
                            driftNanos = System.nanoTime();
                        },
                        () -> editor.say("No train is running"));
    }

    void frameTook(long nanos) {
        workNanos += nanos;
        frames++;
        long elapsed = System.nanoTime() - sampledNanos;
        if (elapsed >= SECOND) {
            traffic = (client.bytesReceived() - receivedBefore) * SECOND / elapsed + " in · "
                    + (client.bytesSent() - sentBefore) * SECOND / elapsed + " out";
            pace = String.format(Locale.ROOT, "%.0f · %.1f ms each", 1e9 * frames / elapsed, workNanos / 1e6 / frames);
            sampledNanos += elapsed;
            receivedBefore = client.bytesReceived();
            sentBefore = client.bytesSent();
            workNanos = 0;
            frames = 0;
        }
    }

    /** Rings the train that was corrupted, in red until it has been repaired. */
    void drawRing(Ui ui) {
        TrafficArt.behindNose(client.world(), corrupted, Train.CAR_LENGTH)
                .ifPresent(place -> ui.sketch.ring(
                        editor.map.camera.onScreen(place),
                        18 + 30 * editor.map.camera.scale(),
                        3,
                        drift == null ? 0xe5484dff : 0x1f9d55ff));
    }

    void draw(Ui ui) {
        if (System.nanoTime() - driftNanos > DRIFT_SHOWN_FOR) {
            drift = null;
            corrupted = Entity.NONE;
        }
        String report = report();
        double reportHeight = report.isEmpty() ? 0 : ui.height(Style.BODY, report, WIDTH - 24) + 16;
        double height = 136 + reportHeight;
        Box inside = ui.panel(new Box(12, Ui.window().bottom() - Toolbar.HEIGHT - 20 - height, WIDTH, height));
        Simulator simulator = client.simulator();
        figure(ui, inside.row(0, 16), "Bytes a second", traffic, Style.BODY);
        figure(ui, inside.row(20, 16), "Steps behind", String.valueOf(simulator.stepsBehind()), Style.BODY);
        figure(ui, inside.row(40, 16), "Frames a second", pace, Style.BODY);
        figure(
                ui,
                inside.row(60, 16),
                "Drift",
                describe(simulator.state()),
                simulator.state() == Simulator.State.IN_STEP ? Style.GOOD : Style.COUNT);
        ui.button("Corrupt a train  (C)", inside.row(86, 26), Ui.State.USUAL, this::corruptATrain);
        ui.paragraph(drift != null ? Style.BODY : Style.BAD, report, inside.row(124, reportHeight));
    }

    private String report() {
        if (drift != null) {
            return "Repaired: " + drift.toString().replaceAll("(\\.\\d\\d)\\d+", "$1…");
        } else if (client.simulator().state() == Simulator.State.STREAMING) {
            return "Drift kept coming back, so the server sends every train until a round of checks has passed.";
        }
        return corrupted.equals(Entity.NONE)
                ? ""
                : "The ringed train is now wrong on this screen alone. Waiting for the next check…";
    }

    private static String describe(Simulator.State state) {
        return switch (state) {
            case IN_STEP -> "none: in step";
            case REPAIRING -> "found: repairing";
            case STREAMING -> "streaming";
            default -> "not simulating";
        };
    }

    private static void figure(Ui ui, Box box, String name, String value, Style style) {
        ui.text(Style.QUIET, name, box, Align.left);
        ui.text(style, value, box, Align.right);
    }
}
