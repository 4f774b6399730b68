package dev.sameworld.rails.play;

import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.utils.Disposable;
import dev.sameworld.Entity;
import dev.sameworld.Refusal;
import dev.sameworld.examples.rails.network.Draft;
import dev.sameworld.examples.rails.network.Network;
import dev.sameworld.examples.rails.network.Node;
import dev.sameworld.examples.rails.network.Point;
import dev.sameworld.examples.rails.network.Revision;
import dev.sameworld.examples.rails.network.Spot;
import dev.sameworld.examples.rails.network.Track;
import dev.sameworld.examples.rails.tools.Tape;
import dev.sameworld.rails.draw.MapView;
import dev.sameworld.rails.draw.Sketch;
import dev.sameworld.rails.draw.TrackArt;
import dev.sameworld.rails.draw.TrafficArt;
import dev.sameworld.rails.ui.Style;
import dev.sameworld.rails.ui.Ui;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Shows what letting go of the button would do, or why it would do nothing. It runs the tool itself, on a draft that is thrown away. */
final class Preview implements Disposable {
    private static final int TAPE = 0xffd43bff;
    private static final int WRONG = 0xe5484dff;

    private final Editor editor;
    private final Toolbox toolbox;
    private final Sketch sketch = new Sketch();
    private List<Object> drawnFor = List.of();
    private String caption = "";
    private boolean refused;

    Preview(Editor editor, Toolbox toolbox) {
        this.editor = editor;
        this.toolbox = toolbox;
    }

    /** @param from where the button went down, if it is down */
    void update(Optional<Point> from, Optional<Point> pointer) {
        MapView map = editor.map;
        List<Object> inputs = List.of(from, pointer, toolbox.tool, editor.selected, map.network(), map.camera.scale());
        if (inputs.equals(drawnFor)) {
            return;
        }
        drawnFor = inputs;
        sketch.clear();
        caption = "";
        refused = false;
        pointer.ifPresent(to -> {
            if (toolbox.tool == Tool.SELECT || toolbox.tool == Tool.LAY) {
                jointsNear(to);
            }
            if (from.isPresent() || toolbox.tool.clicks()) {
                attempt(from.orElse(to), to);
            } else if (toolbox.tool != Tool.SELECT) {
                new Picker(editor)
                        .track(to)
                        .ifPresent(spot -> handle(map.network().pose(spot).point(), 5, TAPE));
            }
        });
    }

    void draw(Matrix4 projection) {
        sketch.draw(projection);
    }

    void drawCaption(Ui ui) {
        if (!caption.isEmpty()) {
            ui.pill(Style.LABEL, caption, Ui.pointer().plus(new Point(0, -34), 1), refused ? 0xb4282df0 : 0x1f2733e8);
        }
    }

    private void attempt(Point from, Point to) {
        Optional<Tape> tape = Optional.empty();
        try {
            Optional<Toolbox.Intent> intent = toolbox.intent(from, to);
            if (intent.isPresent()) {
                tape = intent.get().tape();
                Revision revision = Draft.preview(
                        editor.client.world(),
                        editor.map.references,
                        intent.get().action());
                tape.ifPresent(along -> tape(along, TAPE));
                outcome(revision);
            }
        } catch (Refusal refusal) {
            tape.ifPresentOrElse(
                    along -> tape(along, WRONG), () -> sketch.line(from, to, 2 / editor.map.camera.scale(), WRONG));
            caption = Character.toUpperCase(refusal.reason().charAt(0))
                    + refusal.reason().substring(1);
            refused = true;
        }
    }

    private void outcome(Revision revision) {
        Network after = revision.network();
        TrackArt art = new TrackArt(sketch, after, editor.map.closeUp());
        art.draw(revision.affected());
        for (Entity entity : revision.affected()) {
            if (after.find(entity).isEmpty()) {
                new TrackArt(sketch, editor.map.network(), false).highlight(entity, 0xe5484db0);
            } else if (toolbox.tool == Tool.SELECT
                    || (toolbox.tool == Tool.LAY && revision.before(entity).isEmpty())) {
                art.highlight(entity, 0x2f9bff48);
            }
            after.find(entity, Track.class)
                    .ifPresent(track -> TrafficArt.signals(sketch, after, entity, Set.of(), editor.map.camera.scale()));
        }
    }

    private void tape(Tape tape, int colour) {
        Network network = editor.map.network();
        double width = Math.max(66, 40 / editor.map.camera.scale());
        tape.spans().forEach(span -> sketch.band(network.curve(span).poses(5), 0, width, Sketch.faded(colour, 0x68)));
        for (Spot end : List.of(tape.start(), tape.end())) {
            sketch.box(network.pose(end), 3 / editor.map.camera.scale(), 1.15 * width, 0, colour);
        }
        caption = Math.round(tape.length(network)) + " m";
    }

    private void jointsNear(Point pointer) {
        editor.client.world().each(Node.class, (entity, node) -> {
            if (node.pose().point().distanceTo(pointer) * editor.map.camera.scale() < 160) {
                handle(node.pose().point(), 3.5, 0xffffffff);
            }
        });
    }

    private void handle(Point point, double pixels, int colour) {
        double scale = editor.map.camera.scale();
        sketch.disc(point, (pixels + 1.2) / scale, 0x1f2733ff);
        sketch.disc(point, pixels / scale, colour);
    }

    @Override
    public void dispose() {
        sketch.dispose();
    }
}
