package dev.sameworld.rails;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.utils.Align;
import com.badlogic.gdx.utils.Disposable;
import com.badlogic.gdx.utils.ScreenUtils;
import dev.sameworld.client.Client;
import dev.sameworld.examples.rails.network.Point;
import dev.sameworld.examples.rails.server.RailsRules;
import dev.sameworld.rails.draw.Camera;
import dev.sameworld.rails.draw.MapView;
import dev.sameworld.rails.session.Session;
import dev.sameworld.rails.ui.Box;
import dev.sameworld.rails.ui.Style;
import dev.sameworld.rails.ui.Ui;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Asks how to play, and shows a join's progress or what went wrong. */
final class StartScreen implements Disposable {
    /** A railway to watch meanwhile. A local client needs no server, as it saves nothing. */
    private record Backdrop(Client client, MapView map) {}

    private final Ui ui;
    private final Main flags;
    private final Consumer<Session> play;
    private @Nullable Backdrop backdrop;
    private String address = "";
    private String problem = "";
    private String doing = "";
    private @Nullable CompletableFuture<Session> starting;
    private volatile double progress;

    StartScreen(Ui ui, Main flags, Consumer<Session> play) {
        this.ui = ui;
        this.flags = flags;
        this.play = play;
        if (flags.mode.alone) {
            alone();
        } else if (flags.mode.host) {
            host();
        } else if (flags.mode.join != null) {
            address = flags.mode.join;
            join();
        }
    }

    void tell(String what) {
        problem = what;
    }

    private void alone() {
        start("Opening your railway…", () -> Session.alone(flags.data, this::advance));
    }

    private void host() {
        start("Opening your railway to friends…", () -> Session.host(flags.data, flags.port, this::advance));
    }

    private void takeAddress(String typed) {
        address = typed;
        if (Gdx.input.isKeyJustPressed(Keys.ENTER)) {
            join();
        }
    }

    private void join() {
        String chosen = address;
        start("Joining " + chosen + "…", () -> Session.join(chosen, this::advance));
    }

    private void start(String what, Supplier<Session> open) {
        doing = what;
        problem = "";
        progress = 0;
        starting = CompletableFuture.supplyAsync(open);
    }

    private void advance(double fraction) {
        progress = fraction;
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private void cancel() {
        if (starting != null) {
            starting.thenAccept(Session::close);
            starting = null;
        }
    }

    void render() {
        drawBackdrop();
        ui.begin();
        double problemHeight = problem.isEmpty() ? 0 : ui.height(Style.BAD, problem, 332) + 20;
        double height = (starting == null ? 340 : 250) + problemHeight;
        Box inside = ui.panel(new Box(70, (Ui.window().height() - height) / 2, 380, height))
                .inset(12);
        ui.text(Style.TITLE, "Rails", inside.row(0, 50), Align.left);
        ui.paragraph(
                Style.QUIET,
                "Build a railway with friends. Every player runs the trains, and only the edits travel.",
                inside.row(62, 40));
        if (starting == null) {
            ui.button("Play alone", inside.row(112, 42), Ui.State.CHOSEN, this::alone);
            ui.button("Host for friends", inside.row(162, 42), Ui.State.USUAL, this::host);
            ui.text(
                    Style.QUIET,
                    "Or join a friend, at an address such as 192.168.1.20",
                    inside.row(222, 20),
                    Align.left);
            Box row = inside.row(250, 42);
            ui.field(
                    "address",
                    address,
                    200,
                    new Box(row.x(), row.y(), row.width() - 85, row.height()),
                    this::takeAddress);
            ui.button("Join", row.column(3, 4), Ui.State.USUAL, this::join);
            ui.paragraph(Style.BAD, problem, inside.row(310, problemHeight));
        } else {
            ui.text(Style.BODY, doing, inside.row(112, 20), Align.left);
            Box bar = inside.row(142, 8);
            ui.fill(bar, 4, 0x44526aff);
            ui.fill(new Box(bar.x(), bar.y(), Math.max(8, progress * bar.width()), 8), 4, Ui.ACCENT);
            ui.button("Cancel", inside.row(170, 32), Ui.State.USUAL, this::cancel);
        }
        ui.flush();
        if (starting != null && starting.isDone()) {
            finish(starting);
        }
    }

    private void finish(CompletableFuture<Session> done) {
        starting = null;
        try {
            play.accept(done.join());
        } catch (CompletionException failure) {
            problem = "That did not work: "
                    + Objects.requireNonNullElse(failure.getCause(), failure).getMessage();
            System.err.println(problem);
        }
    }

    private void drawBackdrop() {
        if (backdrop == null && starting == null) {
            Client client = Client.local(RailsRules.LAKESIDE);
            backdrop = new Backdrop(client, new MapView(client));
            Camera camera = backdrop.map().camera;
            camera.zoom(camera.onScreen(new Point(-240, -330)), 1.7);
        }
        if (backdrop == null) {
            ScreenUtils.clear(0.74f, 0.85f, 0.63f, 1);
        } else {
            backdrop.client().update();
            backdrop.map().draw(projection -> {});
        }
    }

    @Override
    public void dispose() {
        cancel();
        if (backdrop != null) {
            backdrop.client().close();
            backdrop.map().dispose();
        }
    }
}
