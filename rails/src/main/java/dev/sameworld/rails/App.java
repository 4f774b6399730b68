package dev.sameworld.rails;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.InputMultiplexer;
import com.badlogic.gdx.graphics.glutils.HdpiUtils;
import com.badlogic.gdx.utils.Disposable;
import dev.sameworld.rails.play.Playing;
import dev.sameworld.rails.session.Session;
import dev.sameworld.rails.ui.Ui;
import org.jspecify.annotations.Nullable;

/** The window. It shows the start screen until there is a session, and again when that ends. */
final class App extends ApplicationAdapter {
    static final int WIDTH = 1280;
    static final int HEIGHT = 760;

    private final Main flags;
    private @Nullable Screens screens;

    App(Main flags) {
        this.flags = flags;
    }

    boolean opened() {
        return screens != null;
    }

    @Override
    public void create() {
        screens = new Screens(flags);
    }

    @Override
    public void render() {
        if (screens != null) {
            screens.render();
        }
    }

    @Override
    public void resize(int width, int height) {
        HdpiUtils.glViewport(0, 0, width, height);
    }

    @Override
    public void dispose() {
        if (screens != null) {
            screens.dispose();
        }
    }

    /** All that needs OpenGL, which is not there until {@link #create}. */
    private static final class Screens implements Disposable {
        private record Game(Session session, Playing screen) {}

        private final Ui ui = new Ui();
        private final StartScreen start;
        private @Nullable Game game;

        Screens(Main flags) {
            start = new StartScreen(ui, flags, this::play);
            Gdx.input.setInputProcessor(ui);
        }

        void render() {
            if (game == null) {
                start.render();
            } else {
                game.screen().render();
            }
        }

        private void play(Session session) {
            Playing screen = new Playing(ui, session, () -> leave(session, ""));
            game = new Game(session, screen);
            session.client().onClose(why -> leave(session, "The game has ended: " + why.getMessage()));
            Gdx.input.setInputProcessor(new InputMultiplexer(ui, screen.controls()));
            screen.render();
            System.out.println(session.description());
        }

        /** It waits for the frame to end, as this may be called from the middle of one. */
        private void leave(Session session, String why) {
            Gdx.app.postRunnable(() -> {
                if (game != null && game.session().equals(session)) {
                    endGame();
                    start.tell(why);
                    Gdx.input.setInputProcessor(ui);
                }
            });
        }

        private void endGame() {
            if (game != null) {
                game.session().close();
                game.screen().dispose();
                game = null;
            }
        }

        @Override
        public void dispose() {
            endGame();
            start.dispose();
            ui.dispose();
        }
    }
}
