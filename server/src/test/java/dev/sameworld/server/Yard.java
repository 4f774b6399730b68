package dev.sameworld.server;

import dev.sameworld.Bytes;
import dev.sameworld.Game;
import dev.sameworld.Request;
import dev.sameworld.Step;

/** The game that these tests play. */
final class Yard {
    record Position(@Step(0.01) double x, @Step(0.01) double y) {}

    record Cargo(Bytes content) {}

    record Clock(long tick) {}

    record Walk(int dx) {}

    record Say(String text) {}

    record Said(String text) {}

    record Measure(Bytes content) implements Request<Integer> {}

    static final Game GAME = Game.named("yard")
            .tickRate(100)
            .component(Position.class, c -> c.location())
            .component(Cargo.class)
            .singleton(new Clock(0))
            .event(Said.class)
            .onFirstJoin((tx, player) -> tx.spawnAvatar(player, new Position(0, 0)))
            .input(
                    Walk.class,
                    (tx, player, walk) ->
                            tx.update(tx.avatar(player), Position.class, p -> new Position(p.x() + walk.dx(), p.y())))
            .command(Say.class, (tx, player, say) -> tx.emit(new Said(say.text())))
            .request(
                    Measure.class,
                    Integer.class,
                    (tx, player, measure) -> measure.content().length())
            .system("clock", tx -> tx.setSingleton(new Clock(tx.tick())))
            .build();

    private Yard() {}
}
