package dev.sameworld.testkit;

import static java.time.Duration.ofSeconds;

import dev.sameworld.Angle;
import dev.sameworld.ComponentOptions;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.GameBuilder;
import dev.sameworld.Player;
import dev.sameworld.Refusal;
import dev.sameworld.Request;
import dev.sameworld.Step;
import dev.sameworld.World;
import dev.sameworld.client.Client;
import dev.sameworld.internal.save.Row;
import dev.sameworld.internal.save.Store;
import java.util.Map;

/** A small saved game. */
final class Realm {
    record Position(@Step(0.5) double x, @Angle(steps = 4) float facing) {}

    record Purse(int coins) {}

    record Sword(String name, Entity sheath, Player smith) {}

    record Sparkle(int brightness) {}

    record Weather(int wind) {}

    record Fuse() {}

    record Crop() {}

    record Earn(int coins) implements Request<Purse> {}

    record Beg() {}

    record Go(String room) {}

    private Realm() {}

    static GameBuilder game() {
        return Game.named("realm")
                .saved(room -> !room.startsWith("temp"))
                .dropGrace(ofSeconds(20))
                .emptyTimeout(ofSeconds(5))
                .component(Position.class)
                .component(Purse.class)
                .component(Sword.class)
                .component(Sparkle.class, ComponentOptions::temporary)
                .singleton(new Weather(0))
                .timer(Fuse.class)
                .timerOptions(Crop.class, ComponentOptions::runsWhileClosed)
                .refusal(Purse.class)
                .onFirstJoin((tx, player) -> tx.spawnAvatar(player, new Position(0, 0), new Purse(0)))
                .request(
                        Earn.class,
                        Purse.class,
                        (tx, player, earn) -> tx.update(
                                tx.avatar(player), Purse.class, purse -> new Purse(purse.coins() + earn.coins())))
                .command(Beg.class, (tx, player, beg) -> {
                    throw new Refusal("you have enough", tx.get(tx.avatar(player), Purse.class));
                })
                .command(Go.class, (tx, player, go) -> tx.travel(player, go.room(), held(tx, player)))
                .onArrive((tx, player, carried) -> {});
    }

    static Entity[] held(World world, Player player) {
        return world.entities().stream()
                .filter(entity -> world.holder(entity).equals(player))
                .toArray(Entity[]::new);
    }

    static int coins(Client client) {
        return client.replica().get(client.avatar(), Purse.class).coins();
    }

    static Map<Row.Key, Row> rows(TestRoom room, String name) {
        return room.stage.store.saves.get(new Store.RoomKey("realm", name)).rows;
    }

    static void restart(TestRoom room) {
        room.stop();
        room.start();
    }

    static void crashAndStart(TestRoom room) {
        room.crash();
        room.start();
    }
}
