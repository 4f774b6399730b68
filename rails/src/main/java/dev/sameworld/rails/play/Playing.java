package dev.sameworld.rails.play;

import com.badlogic.gdx.InputProcessor;
import com.badlogic.gdx.utils.Align;
import com.badlogic.gdx.utils.Disposable;
import dev.sameworld.client.Client;
import dev.sameworld.examples.rails.network.Point;
import dev.sameworld.rails.draw.MapView;
import dev.sameworld.rails.session.Session;
import dev.sameworld.rails.ui.Box;
import dev.sameworld.rails.ui.Style;
import dev.sameworld.rails.ui.Ui;
import java.util.Optional;

/** The screen of a game under way. */
public final class Playing implements Disposable {
    private final Ui ui;
    private final Session session;
    private final Runnable leave;
    private final Editor editor;
    private final Toolbox toolbox;
    private final Preview preview;
    private final Overlay overlay;
    private final SidePanel side;
    private final Controls controls;

    public Playing(Ui ui, Session session, Runnable leave) {
        this.ui = ui;
        this.session = session;
        this.leave = leave;
        this.editor = new Editor(session.client(), new MapView(session.client()));
        this.toolbox = new Toolbox(editor);
        this.preview = new Preview(editor, toolbox);
        this.overlay = new Overlay(editor);
        this.side = new SidePanel(ui, editor, toolbox);
        this.controls = new Controls(editor, toolbox, overlay);
    }

    public InputProcessor controls() {
        return controls;
    }

    public void render() {
        long start = System.nanoTime();
        Client client = session.client();
        // This is all that the render loop owes Sameworld. It runs the steps that are due, calls back, and sends what
        // is waiting.
        client.update();

        MapView map = editor.map;
        if (!ui.typing()) {
            controls.panWithKeys();
        }
        boolean onMap = controls.from().isPresent() || !ui.covers(Ui.pointer());
        preview.update(
                controls.from(), Optional.of(map.camera.onMap(Ui.pointer())).filter(place -> onMap));
        map.draw(preview::draw);

        ui.begin();
        overlay.drawRing(ui);
        Labels.draw(ui, client.world(), map.camera, editor.selected);
        ui.flush();
        drawHeading();
        overlay.draw(ui);
        side.draw();
        Toolbar.draw(ui, toolbox);
        ui.flush();
        preview.drawCaption(ui);
        Point top = new Point(Ui.window().width() / 2, 30);
        (client.connected() ? editor.notice() : Optional.of("The connection is lost. Trying again…"))
                .ifPresent(text -> ui.pill(Style.LABEL, text, top, 0xb4282df0));
        ui.flush();
        overlay.frameTook(System.nanoTime() - start);
    }

    private void drawHeading() {
        double height = ui.height(Style.QUIET, session.description(), 226);
        Box inside = ui.panel(new Box(12, 12, 250, 62 + height));
        ui.text(Style.HEADING, "Sameworld Rails", inside.row(0, 26), Align.left);
        ui.button("Leave", inside.row(0, 26).column(2, 3), Ui.State.USUAL, leave);
        ui.paragraph(Style.QUIET, session.description(), inside.row(35, height));
    }

    @Override
    public void dispose() {
        preview.dispose();
        editor.map.dispose();
    }
}
