package dev.sameworld.testkit;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.sameworld.Audience;
import dev.sameworld.Conflict;
import dev.sameworld.Diff;
import dev.sameworld.EditTx;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.GameBuilder;
import dev.sameworld.Range;
import dev.sameworld.Refusal;
import dev.sameworld.Step;
import dev.sameworld.client.Client;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** A game of things that players edit. */
final class Railway {
    record Point(@Step(0.5) double x, @Step(0.5) double y) {}

    record Track(
            Point from, Point to, @Range(min = 0, max = 400) int speed) {}

    record Label(String text) {}

    record Signal(Entity track) {}

    record Train(int cars) {}

    record Motion(double along) {}

    record Plan(String text) {}

    record Fares(int single, int season) {}

    static final Link FAR = Link.delay(ofMillis(200));

    static final Game GAME = Game.named("railway")
            .component(Track.class, c -> c.editable())
            .component(Label.class, c -> c.editable())
            .component(Signal.class, c -> c.editable())
            .component(Train.class, c -> c.editable())
            .component(Motion.class)
            .component(Plan.class, c -> c.editable().audience(Audience.HOLDER))
            .singleton(new Fares(2, 50), c -> c.editable())
            .build();

    private Railway() {}

    static Track track(int speed) {
        return new Track(new Point(0.123, 0), new Point(10, 0), speed);
    }

    static Consumer<EditTx> speed(Entity track, int speed) {
        return tx -> tx.update(track, Track.class, old -> new Track(old.from(), old.to(), speed));
    }

    static Consumer<EditTx> start(Entity track, double x, double y) {
        return tx -> tx.update(track, Track.class, old -> new Track(new Point(x, y), old.to(), old.speed()));
    }

    /** Does not wait for the room. */
    static Entity place(Client client, Object... components) {
        Entity[] spawned = {Entity.NONE};
        assertThat(client.edit(tx -> spawned[0] = tx.spawn(components))).isNotDone();
        return spawned[0];
    }

    static Refusal refusalOf(Client client, CompletableFuture<Void> edit) {
        Throwable thrown = catchThrowable(() -> client.await(edit));
        assertThat(thrown).isInstanceOf(Refusal.class);
        return (Refusal) thrown;
    }

    static Conflict conflictOf(Client client, CompletableFuture<Void> edit) {
        return refusalOf(client, edit).detail(Conflict.class).orElseThrow();
    }

    static Game checkedBy(GameBuilder.Handler<Diff> check) {
        return GAME.toBuilder().onEdit(check).build();
    }

    static Game withSpeedLimit(int limit) {
        return checkedBy((tx, player, diff) -> diff.each(
                Track.class,
                (entity, before, after) -> tx.require(after == null || after.speed() <= limit, "too fast")));
    }
}
