package dev.sameworld.rails.play;

import dev.sameworld.Entity;
import dev.sameworld.Refusal;
import dev.sameworld.examples.rails.network.Building;
import dev.sameworld.examples.rails.network.Draft;
import dev.sameworld.examples.rails.network.Fittings;
import dev.sameworld.examples.rails.network.Line;
import dev.sameworld.examples.rails.network.Network;
import dev.sameworld.examples.rails.network.Point;
import dev.sameworld.examples.rails.network.Station;
import dev.sameworld.examples.rails.tools.BuildingTape;
import dev.sameworld.examples.rails.tools.Laying;
import dev.sameworld.examples.rails.tools.ParallelTape;
import dev.sameworld.examples.rails.tools.Removing;
import dev.sameworld.examples.rails.tools.Signalling;
import dev.sameworld.examples.rails.tools.StationTape;
import dev.sameworld.examples.rails.tools.Tape;
import dev.sameworld.examples.rails.tools.TrackTape;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The chosen tool and its settings. It turns a drag on the map into something to do to a draft. */
final class Toolbox {
    private static final List<String> FIRST_NAMES = List.of("Ash", "Birch", "Elder", "Fox", "Heron", "Otter", "Rowan");
    private static final List<String> LAST_NAMES = List.of("field", "ford", " Green", " Halt", "wick");

    /** @param tape to show under the preview, if the tool has one */
    record Intent(Consumer<Draft> action, Optional<Tape> tape) {
        static Optional<Intent> to(Consumer<Draft> action) {
            return Optional.of(new Intent(action, Optional.empty()));
        }
    }

    Tool tool = Tool.SELECT;
    Fittings.Kind kind = Fittings.Kind.EXPRESS;
    Building.Style style = Building.Style.HOUSE;

    private final Editor editor;

    Toolbox(Editor editor) {
        this.editor = editor;
    }

    /** Empty if there is nothing under the pointer to work on. Throws a {@link Refusal} if there is, and it will not do. */
    Optional<Intent> intent(Point from, Point to) {
        Picker picker = new Picker(editor);
        Network network = editor.map.network();
        return switch (tool) {
            case SELECT ->
                picker.node(from)
                        .flatMap(node -> Intent.to(draft -> Laying.move(
                                draft, node, network.pose(node).point().plus(to.minus(from), 1))));
            case LAY -> Intent.to(draft -> Laying.lay(draft, picker.end(from), picker.end(to)));
            case TRACK_TAPE, PARALLEL_TAPE, STATION_TAPE, BUILDING_TAPE -> {
                Tape tape = picker.tape(from, to);
                yield Optional.of(
                        new Intent(draft -> tape(draft, tape, tape.offsetOf(network, to)), Optional.of(tape)));
            }
            case SIGNAL ->
                picker.track(to)
                        .flatMap(spot -> Intent.to(draft -> Signalling.toggle(
                                draft, spot, network.pose(spot).offsetOf(to) < 0)));
            case REMOVE ->
                picker.building(to)
                        .flatMap(building -> Intent.to(draft -> draft.remove(building)))
                        .or(() -> picker.track(to)
                                .flatMap(spot -> Intent.to(draft -> Removing.track(draft, spot.track()))));
            case STOPS ->
                picker.station(to, editor.map.camera.scale())
                        .flatMap(station -> Intent.to(draft -> toggleStop(draft, station)));
        };
    }

    /** @param left how far to the left of the tape the pointer is */
    private void tape(Draft draft, Tape tape, double left) {
        switch (tool) {
            case TRACK_TAPE -> TrackTape.apply(draft, tape, kind);
            case PARALLEL_TAPE -> ParallelTape.apply(draft, tape, left > 0);
            case STATION_TAPE -> StationTape.apply(draft, tape, left > 0, stationName());
            default ->
                BuildingTape.apply(
                        draft, tape, Math.copySign(Math.max(28, Math.min(100, Math.abs(left))), left), style);
        }
    }

    private void toggleStop(Draft draft, Entity station) {
        Line line = draft.find(editor.selected, Line.class).orElseThrow(() -> new Refusal("choose a line first"));
        List<Entity> stops = new ArrayList<>(line.stops());
        if (!stops.removeIf(station::equals)) {
            stops.add(station);
        }
        if (stops.size() > Line.MOST_STOPS) {
            throw new Refusal("a line has at most " + Line.MOST_STOPS + " stops");
        }
        draft.set(editor.selected, line.withStops(stops));
    }

    private String stationName() {
        int n = editor.client.world().entities(Station.class).size();
        return FIRST_NAMES.get(n % FIRST_NAMES.size()) + LAST_NAMES.get(n % LAST_NAMES.size());
    }
}
