package dev.sameworld.rails.play;

import com.badlogic.gdx.utils.Align;
import dev.sameworld.Entity;
import dev.sameworld.World;
import dev.sameworld.examples.rails.Rails;
import dev.sameworld.examples.rails.network.Line;
import dev.sameworld.examples.rails.network.Point;
import dev.sameworld.examples.rails.network.Station;
import dev.sameworld.examples.rails.network.Train;
import dev.sameworld.examples.rails.tools.Removing;
import dev.sameworld.examples.rails.traffic.Delivered;
import dev.sameworld.examples.rails.traffic.Passengers;
import dev.sameworld.rails.ui.Box;
import dev.sameworld.rails.ui.Style;
import dev.sameworld.rails.ui.Ui;
import java.util.List;
import java.util.SortedMap;
import java.util.function.IntConsumer;
import java.util.function.UnaryOperator;

/** The speed, undo and redo, the lines, and whichever line or station is selected. */
final class SidePanel {
    private static final double WIDTH = 250;
    private static final double ROW = 32;
    private static final int LINES_ON_A_PAGE = 5;
    private static final List<Integer> SPEEDS = List.of(0, 1, 3, Rails.FASTEST);
    private static final List<Integer> COLOURS =
            List.of(0xe5484d, 0x2f7de1, 0xf5a524, 0x8e4ec6, 0x12a594, 0xe93d82, 0x5b9a2e);

    private final Ui ui;
    private final Editor editor;
    private final Toolbox toolbox;
    private int page;

    SidePanel(Ui ui, Editor editor, Toolbox toolbox) {
        this.ui = ui;
        this.editor = editor;
        this.toolbox = toolbox;
    }

    void draw() {
        World world = editor.client.world();
        Box panel = new Box(Ui.window().right() - WIDTH - 12, 12, WIDTH, 24 + 2 * ROW - 6);
        Box inside = ui.panel(panel);
        for (int speed : SPEEDS) {
            Box box = row(inside, 0).column(SPEEDS.indexOf(speed), SPEEDS.size());
            ui.button(
                    speed == 0 ? "Pause" : speed + "×",
                    box,
                    Ui.State.chosenIf(world.speed() == speed),
                    () -> editor.setSpeed(speed));
        }
        ui.button("Undo", row(inside, 1).column(0, 2), Ui.State.enabledIf(editor.client.canUndo()), editor::undo);
        ui.button("Redo", row(inside, 1).column(1, 2), Ui.State.enabledIf(editor.client.canRedo()), editor::redo);

        Box lines = lines(world, panel);
        world.find(editor.selected, Line.class)
                .ifPresent(line -> line(editor.selected, line, ui.panel(below(lines, 5))));
        world.find(editor.selected, Station.class)
                .ifPresent(station -> station(editor.selected, station, ui.panel(below(lines, 2))));
    }

    private Box lines(World world, Box above) {
        List<Entity> all = world.entities(Line.class);
        page = page * LINES_ON_A_PAGE < all.size() ? page : 0;
        List<Entity> shown = all.stream()
                .skip((long) page * LINES_ON_A_PAGE)
                .limit(LINES_ON_A_PAGE)
                .toList();
        Box panel = below(above, shown.size() + 2);
        Box inside = ui.panel(panel);
        ui.text(Style.HEADING, "Lines", row(inside, 0), Align.left);
        ui.text(Style.COUNT, world.singleton(Delivered.class).passengers() + " delivered", row(inside, 0), Align.right);
        for (Entity entity : shown) {
            Line line = world.get(entity, Line.class);
            Box box = row(inside, 1 + shown.indexOf(entity));
            ui.button("", box, Ui.State.chosenIf(entity.equals(editor.selected)), () -> choose(entity));
            ui.sketch.disc(new Point(box.x() + 14, box.middle().y()), 6, line.rgb() << 8 | 0xff);
            ui.text(
                    editor.client.unconfirmed(entity) ? Style.COUNT : Style.LABEL,
                    line.name(),
                    new Box(box.x() + 28, box.y(), 125, box.height()),
                    Align.left);
            int trains = trains(entity).size();
            ui.text(Style.BODY, trains + (trains == 1 ? " train" : " trains"), box.inset(8), Align.right);
        }
        Box last = row(inside, shown.size() + 1);
        boolean paged = all.size() > LINES_ON_A_PAGE;
        ui.button("New line", paged ? last.column(0, 2) : last, Ui.State.USUAL, () -> addLine(all.size()));
        if (paged) {
            ui.button("More lines", last.column(1, 2), Ui.State.USUAL, () -> page++);
        }
        return panel;
    }

    private void line(Entity entity, Line line, Box inside) {
        ui.field(
                entity,
                line.name(),
                Station.LONGEST_NAME,
                row(inside, 0),
                name -> change(entity, was -> new Line(name, was.rgb(), was.stops(), was.circular())));
        SortedMap<Entity, Train> trains = trains(entity);
        int cars = trains.isEmpty() ? 3 : trains.values().iterator().next().cars();
        int aboard = trains.keySet().stream()
                .flatMap(train -> editor.client.world().find(train, Passengers.class).stream())
                .mapToInt(Passengers::count)
                .sum();
        stepper(
                "Trains, with " + aboard + " aboard",
                row(inside, 1),
                !trains.isEmpty(),
                true,
                more -> editor.use(draft -> {
                    if (more > 0) {
                        draft.add(new Train(entity, cars));
                    } else {
                        draft.remove(trains.lastKey());
                    }
                }));
        stepper(
                cars + (cars == 1 ? " car" : " cars") + " in each",
                row(inside, 2),
                cars > 1,
                cars < Train.MOST_CARS,
                more -> editor.use(draft ->
                        trains.keySet().forEach(train -> draft.set(train, new Train(entity, cars + more)))));
        ui.button(
                line.circular() ? "Runs in a circle" : "Runs there and back",
                row(inside, 3),
                Ui.State.USUAL,
                () -> change(entity, was -> new Line(was.name(), was.rgb(), was.stops(), !was.circular())));
        ui.button(
                "Colour",
                row(inside, 4).column(0, 2),
                Ui.State.USUAL,
                () -> change(
                        entity,
                        was -> new Line(
                                was.name(), colour(COLOURS.indexOf(was.rgb()) + 1), was.stops(), was.circular())));
        ui.button(
                "Remove",
                row(inside, 4).column(1, 2),
                Ui.State.USUAL,
                () -> editor.use(draft -> Removing.line(draft, entity)));
    }

    private void station(Entity entity, Station station, Box inside) {
        ui.field(
                entity,
                station.name(),
                Station.LONGEST_NAME,
                row(inside, 0),
                name -> editor.use(draft -> {
                    draft.get(entity, Station.class);
                    draft.set(entity, new Station(name));
                }));
        ui.button(
                "Remove station",
                row(inside, 1),
                Ui.State.USUAL,
                () -> editor.use(draft -> Removing.station(draft, entity)));
    }

    private void stepper(String label, Box box, boolean less, boolean more, IntConsumer step) {
        ui.text(Style.BODY, label, box, Align.left);
        ui.button("−", box.column(5, 7), Ui.State.enabledIf(less), () -> step.accept(-1));
        ui.button("+", box.column(6, 7), Ui.State.enabledIf(more), () -> step.accept(1));
    }

    private void addLine(int count) {
        editor.use(draft -> {
            Entity line = draft.add(new Line("Line " + (count + 1), colour(count), List.of(), false));
            draft.add(new Train(line, 3));
            choose(line);
        });
        page = count / LINES_ON_A_PAGE;
    }

    private void choose(Entity line) {
        editor.selected = line;
        toolbox.tool = Tool.STOPS;
    }

    private void change(Entity line, UnaryOperator<Line> change) {
        editor.use(draft -> draft.set(line, change.apply(draft.get(line, Line.class))));
    }

    private SortedMap<Entity, Train> trains(Entity line) {
        return editor.map.network().referrers(line, Train.class);
    }

    private static int colour(int n) {
        return COLOURS.get(n % COLOURS.size());
    }

    private static Box below(Box above, int rows) {
        return new Box(above.x(), above.bottom() + 8, WIDTH, 24 + rows * ROW - 6);
    }

    private static Box row(Box inside, int index) {
        return inside.row(index * ROW, ROW - 6);
    }
}
