package dev.sameworld.rails.play;

import com.badlogic.gdx.utils.Align;
import dev.sameworld.examples.rails.network.Building;
import dev.sameworld.examples.rails.network.Curve;
import dev.sameworld.examples.rails.network.Fittings;
import dev.sameworld.examples.rails.network.Point;
import dev.sameworld.examples.rails.network.Pose;
import dev.sameworld.rails.draw.Sketch;
import dev.sameworld.rails.ui.Box;
import dev.sameworld.rails.ui.Style;
import dev.sameworld.rails.ui.Ui;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/** The tools along the bottom, with the chosen one's hint and settings above them. */
final class Toolbar {
    static final double HEIGHT = 112;

    private static final int WHITE = 0xffffffff;
    private static final int YELLOW = 0xffd43bff;

    private Toolbar() {}

    static void draw(Ui ui, Toolbox toolbox) {
        Box window = Ui.window();
        double width = Math.min(window.width() - 24, 108 * Tool.ALL.size());
        Box bar = new Box((window.width() - width) / 2, window.bottom() - HEIGHT - 12, width, HEIGHT);
        Box inside = ui.panel(bar);
        for (int i = 0; i < Tool.ALL.size(); i++) {
            Tool tool = Tool.ALL.get(i);
            Box box = inside.row(30, 58).column(i, Tool.ALL.size());
            ui.button("", box, Ui.State.chosenIf(toolbox.tool == tool), () -> toolbox.tool = tool);
            icon(ui.sketch, tool, box.row(8, 26).middle());
            ui.text(Style.LABEL, tool.label, box.row(35, 18), Align.center);
            ui.text(
                    toolbox.tool == tool ? Style.LABEL : Style.KEY,
                    String.valueOf(i + 1),
                    box.inset(7).row(0, 10),
                    Align.left);
        }
        ui.text(Style.BODY, toolbox.tool.hint, inside.row(-2, 24), Align.left);
        Box settings = new Box(inside.right() - 318, inside.y() - 2, 318, 24);
        if (toolbox.tool == Tool.TRACK_TAPE) {
            choices(ui, settings, List.of(Fittings.Kind.values()), toolbox.kind, kind -> toolbox.kind = kind);
        } else if (toolbox.tool == Tool.BUILDING_TAPE) {
            choices(ui, settings, List.of(Building.Style.values()), toolbox.style, style -> toolbox.style = style);
        }
    }

    private static <T extends Enum<T>> void choices(Ui ui, Box box, List<T> all, T chosen, Consumer<T> choose) {
        for (T choice : all) {
            String label = choice.name().charAt(0) + choice.name().substring(1).toLowerCase(Locale.ROOT);
            ui.button(
                    label,
                    box.column(all.indexOf(choice), all.size()),
                    Ui.State.chosenIf(choice == chosen),
                    () -> choose.accept(choice));
        }
    }

    private static void icon(Sketch sketch, Tool tool, Point middle) {
        Icon icon = new Icon(sketch, middle);
        switch (tool) {
            case SELECT ->
                sketch.polygon(
                        List.of(
                                icon.at(-5, -10),
                                icon.at(8, 2),
                                icon.at(2, 3),
                                icon.at(5, 9),
                                icon.at(2, 10),
                                icon.at(-1, 4),
                                icon.at(-5, 8)),
                        WHITE);
            case LAY -> {
                sketch.band(
                        new Curve(icon.at(-15, 7), icon.at(0, 7), icon.at(0, -7), icon.at(15, -7), 0).poses(2),
                        0,
                        2.5,
                        WHITE);
                icon.dot(-15, 7, 3.5, WHITE).dot(15, -7, 3.5, YELLOW);
            }
            case TRACK_TAPE ->
                icon.bar(0, 0, 38, 2.5, WHITE)
                        .bar(0, 0, 18, 7, YELLOW)
                        .bar(-9, 0, 2, 16, YELLOW)
                        .bar(9, 0, 2, 16, YELLOW);
            case PARALLEL_TAPE -> icon.bar(0, 4, 38, 2.5, WHITE).bar(0, -4, 26, 3, YELLOW);
            case STATION_TAPE ->
                icon.bar(0, -3, 38, 2, WHITE)
                        .bar(0, 3, 38, 2, WHITE)
                        .bar(0, -8, 22, 5, YELLOW)
                        .bar(0, 8, 22, 5, YELLOW);
            case BUILDING_TAPE ->
                icon.bar(0, 8, 38, 2.5, WHITE)
                        .bar(-11, -1, 8, 9, YELLOW)
                        .bar(0, -3, 8, 13, YELLOW)
                        .bar(11, -1, 8, 9, YELLOW);
            case SIGNAL -> icon.bar(0, 5, 2.5, 12, WHITE).dot(0, -4, 7, WHITE).dot(0, -4, 4.5, 0xe5484dff);
            case REMOVE -> {
                sketch.line(icon.at(-8, -8), icon.at(8, 8), 3, WHITE);
                sketch.line(icon.at(-8, 8), icon.at(8, -8), 3, WHITE);
            }
            case STOPS ->
                icon.bar(0, 0, 32, 3, YELLOW)
                        .dot(-15, 0, 4.5, WHITE)
                        .dot(0, 0, 4.5, WHITE)
                        .dot(15, 0, 4.5, WHITE);
        }
    }

    /** Draws in pixels from an icon's middle. */
    private record Icon(Sketch sketch, Point middle) {
        Point at(double x, double y) {
            return middle.plus(new Point(x, y), 1);
        }

        Icon bar(double x, double y, double width, double height, int colour) {
            sketch.box(new Pose(at(x, y), new Point(1, 0)), width, height, 0, colour);
            return this;
        }

        Icon dot(double x, double y, double radius, int colour) {
            sketch.disc(at(x, y), radius, colour);
            return this;
        }
    }
}
