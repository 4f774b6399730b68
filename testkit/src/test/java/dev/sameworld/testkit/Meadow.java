package dev.sameworld.testkit;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofNanos;

import dev.sameworld.Audience;
import dev.sameworld.Button;
import dev.sameworld.Entity;
import dev.sameworld.GameBuilder;
import dev.sameworld.MaxLength;
import dev.sameworld.Player;
import dev.sameworld.Range;
import dev.sameworld.Tx;
import dev.sameworld.World;
import dev.sameworld.testkit.Field.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A game that predicts: walking, and commands that spend coins and plant flags. */
final class Meadow {
    static final double SPEED = 4.321;
    static final Link FAR = Link.delay(ofMillis(160)).withJitter(ofMillis(40));

    record Walk(@Range(min = -1, max = 1) int dx, @Button boolean toss) {}

    record Purse(@Range(min = 0, max = 100) int coins) {}

    record Flag(@MaxLength(20) String text) {}

    record Plant(@MaxLength(20) String text) {}

    record Relabel(Entity flag, @MaxLength(20) String text) {}

    record Blink(double x) {}

    /** Only the server knows of it. */
    record Wall(double x) {}

    static final Walk RIGHT = new Walk(1, false);
    static final Walk STILL = new Walk(0, false);

    private Meadow() {}

    static GameBuilder game() {
        return Field.game()
                .component(Purse.class, c -> c.audience(Audience.HOLDER))
                .component(Flag.class)
                .component(Wall.class, c -> c.audience(Audience.NOBODY))
                .event(Flag.class)
                .onFirstJoin((tx, player) -> tx.set(tx.avatar(player), new Purse(3)))
                .input(Walk.class, Meadow::walk)
                .command(Plant.class, Meadow::plant)
                .command(Relabel.class, (tx, player, relabel) -> {
                    tx.requireVisible(player, relabel.flag(), Flag.class);
                    tx.set(relabel.flag(), new Flag(relabel.text()));
                })
                .command(Blink.class, (tx, player, blink) -> {
                    tx.require(tx.entities(Wall.class).isEmpty(), "a wall is in the way");
                    tx.teleport(tx.avatar(player), new Position(blink.x(), 0));
                })
                .predicted(Walk.class, Plant.class, Relabel.class, Blink.class);
    }

    private static void walk(Tx tx, Player player, Walk walk) {
        double limit = tx.entities(Wall.class).stream()
                .mapToDouble(wall -> tx.get(wall, Wall.class).x())
                .min()
                .orElse(1e6);
        Position at = tx.update(
                tx.avatar(player),
                Position.class,
                from -> new Position(Math.min(limit, from.x() + walk.dx() * SPEED * tx.seconds()), from.y()));
        if (walk.toss()) {
            tx.spawn(new Flag("tossed"), at);
        }
    }

    private static void plant(Tx tx, Player player, Plant plant) {
        Entity avatar = tx.avatar(player);
        tx.require(tx.get(avatar, Purse.class).coins() > 0, "no coins");
        tx.update(avatar, Purse.class, purse -> new Purse(purse.coins() - 1));
        tx.emitAt(tx.spawn(new Flag(plant.text()), tx.get(avatar, Position.class)), new Flag(plant.text()));
        tx.require(tx.predicting() || !plant.text().equals("rude"), "mind your words");
    }

    /** Plays this many frames at 60 a second, and returns where the player drew their avatar in each. */
    static List<Double> play(TestRoom room, TestClient client, Walk walk, int frames) {
        List<Double> drawn = new ArrayList<>();
        for (int frame = 0; frame < frames; frame++) {
            client.input(walk);
            room.advance(ofNanos(VirtualClient.FRAME_NANOS));
            drawn.add(x(client.world(), client.avatar()));
        }
        return drawn;
    }

    static double x(World world, Entity entity) {
        return world.get(entity, Position.class).x();
    }

    static List<Double> moves(List<Double> places) {
        return IntStream.range(1, places.size())
                .mapToObj(i -> places.get(i) - places.get(i - 1))
                .toList();
    }
}
