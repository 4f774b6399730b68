package dev.sameworld.rails.play;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Buttons;
import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.InputAdapter;
import dev.sameworld.Entity;
import dev.sameworld.Refusal;
import dev.sameworld.examples.rails.network.Point;
import dev.sameworld.rails.draw.Camera;
import dev.sameworld.rails.ui.Ui;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The pointer and the keys, once the panels have had their turn. */
final class Controls extends InputAdapter {
    private static final double PAN_PIXELS_A_SECOND = 700;

    private final Editor editor;
    private final Toolbox toolbox;
    private final Overlay overlay;
    private final Camera camera;
    /** Where on the map a tool's drag began. */
    private Optional<Point> from = Optional.empty();

    private @Nullable Point panningFrom;
    private int speedBeforePause = 1;

    Controls(Editor editor, Toolbox toolbox, Overlay overlay) {
        this.editor = editor;
        this.toolbox = toolbox;
        this.overlay = overlay;
        this.camera = editor.map.camera;
    }

    Optional<Point> from() {
        return from;
    }

    void panWithKeys() {
        Point direction = new Point(
                held(Keys.A, Keys.LEFT) - held(Keys.D, Keys.RIGHT), held(Keys.W, Keys.UP) - held(Keys.S, Keys.DOWN));
        camera.pan(direction.times(PAN_PIXELS_A_SECOND * Gdx.graphics.getDeltaTime()));
    }

    private static int held(int key, int other) {
        return Gdx.input.isKeyPressed(key) || Gdx.input.isKeyPressed(other) ? 1 : 0;
    }

    @Override
    public boolean touchDown(int x, int y, int pointer, int button) {
        Point place = camera.onMap(new Point(x, y));
        Picker picker = new Picker(editor);
        if (button == Buttons.LEFT && toolbox.tool == Tool.SELECT) {
            editor.selected = picker.station(place, camera.scale()).orElse(Entity.NONE);
        }
        if (button != Buttons.LEFT
                || (toolbox.tool == Tool.SELECT && picker.node(place).isEmpty())) {
            panningFrom = new Point(x, y);
        } else {
            from = Optional.of(place);
        }
        return true;
    }

    @Override
    public boolean touchDragged(int x, int y, int pointer) {
        if (panningFrom != null) {
            camera.pan(new Point(x, y).minus(panningFrom));
            panningFrom = new Point(x, y);
        }
        return true;
    }

    @Override
    public boolean touchUp(int x, int y, int pointer, int button) {
        panningFrom = null;
        if (button == Buttons.LEFT && from.isPresent()) {
            try {
                toolbox.intent(from.get(), camera.onMap(new Point(x, y)))
                        .ifPresent(intent -> editor.use(intent.action()));
            } catch (Refusal refusal) {
                editor.say("Refused: " + refusal.reason());
            }
            from = Optional.empty();
        }
        return true;
    }

    @Override
    public boolean scrolled(float sideways, float down) {
        camera.zoom(Ui.pointer(), Math.pow(1.2, -down));
        return true;
    }

    @Override
    public boolean keyDown(int key) {
        boolean shift = held(Keys.SHIFT_LEFT, Keys.SHIFT_RIGHT) == 1;
        int speed = editor.client.world().speed();
        if (key >= Keys.NUM_1 && key <= Keys.NUM_9) {
            toolbox.tool = Tool.ALL.get(key - Keys.NUM_1);
            from = Optional.empty();
        } else if (key == Keys.ESCAPE) {
            toolbox.tool = from.isPresent() ? toolbox.tool : Tool.SELECT;
            editor.selected = Entity.NONE;
            from = Optional.empty();
        } else if (key == Keys.SPACE) {
            editor.setSpeed(speed == 0 ? speedBeforePause : 0);
            speedBeforePause = Math.max(1, speed);
        } else if (key == Keys.C) {
            overlay.corruptATrain();
        } else if (key == Keys.Z && !shift) {
            editor.undo();
        } else if (key == Keys.Y || key == Keys.Z) {
            editor.redo();
        }
        return true;
    }
}
