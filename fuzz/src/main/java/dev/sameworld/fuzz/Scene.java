package dev.sameworld.fuzz;

import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Owner;
import dev.sameworld.client.Client;
import dev.sameworld.fuzz.Zoo.Ask;
import dev.sameworld.fuzz.Zoo.Bang;
import dev.sameworld.fuzz.Zoo.Cart;
import dev.sameworld.fuzz.Zoo.Cheer;
import dev.sameworld.fuzz.Zoo.Dig;
import dev.sameworld.fuzz.Zoo.Echo;
import dev.sameworld.fuzz.Zoo.Kite;
import dev.sameworld.fuzz.Zoo.Light;
import dev.sameworld.fuzz.Zoo.Look;
import dev.sameworld.fuzz.Zoo.Pair;
import dev.sameworld.fuzz.Zoo.Push;
import dev.sameworld.fuzz.Zoo.Sample;
import dev.sameworld.fuzz.Zoo.Sign;
import dev.sameworld.fuzz.Zoo.Spot;
import dev.sameworld.fuzz.Zoo.Tap;
import dev.sameworld.fuzz.Zoo.Walk;
import dev.sameworld.fuzz.Zoo.Wander;
import dev.sameworld.internal.message.Find;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A few seconds of play, whose traffic, save and recording are seeds. A client under test plays it again, so that the server's answers
 * meet the state that they were made for.
 *
 * @param script is given each frame's number, from the first in which the client had a view
 */
@SuppressWarnings("FutureReturnValueIgnored")
record Scene(Game game, boolean simulates, @Nullable Find find, int ticks, BiConsumer<Client, Integer> script) {
    static final Scene COMMANDS = new Scene(Zoo.GAME, false, null, 20, Scene::command);
    static final Scene PREDICTION = new Scene(Zoo.GAME, false, null, 22, Scene::predict);
    static final Scene OWNERSHIP = new Scene(Zoo.GAME, false, null, 26, Scene::own);
    static final Scene EDITS = new Scene(Zoo.GAME, false, null, 22, Scene::edit);
    static final Scene IDLE = new Scene(Zoo.GAME, false, Find.match(Map.of("mode", "calm")), 10, (client, frame) -> {});
    static final List<Scene> ALL = List.of(
            COMMANDS,
            PREDICTION,
            OWNERSHIP,
            EDITS,
            IDLE,
            new Scene(Zoo.GAME, true, null, 44, Scene::drift),
            new Scene(Zoo.STREAMED, true, null, 18, Scene::drift),
            new Scene(Zoo.GAME, false, Find.CREATE_PRIVATE, 28, Scene::travel));

    private static void command(Client client, int frame) {
        switch (frame) {
            case 0, 2, 3, 4 -> client.send(new Echo(Sample.of(frame)));
            case 1 -> client.send(new Ask());
            case 5, 6 -> client.input(new Look(frame));
            default -> {}
        }
    }

    private static void predict(Client client, int frame) {
        client.input(new Walk(1, frame == 2));
        switch (frame) {
            case 1, 9 -> client.send(new Light());
            case 5, 7 -> client.send(new Dig(frame, 100 * frame));
            default -> {}
        }
    }

    private static void own(Client client, int frame) {
        for (Entity kite : client.world().entities(Kite.class)) {
            if (client.owns(kite)) {
                fly(client, kite, frame);
            } else if (frame == 6) {
                client.send(new Tap(kite));
            } else if (frame == 13) {
                client.take(kite);
            }
        }
        switch (frame) {
            case 1 -> client.spawn(new Kite(), new Spot(3, 3, 1), Sample.of(0));
            case 4 -> client.send(new Cheer());
            default -> {}
        }
    }

    private static void fly(Client client, Entity kite, int frame) {
        switch (frame) {
            case 2 -> client.write(tx -> tx.set(kite, Sample.of(1)));
            case 3 ->
                client.write(tx -> {
                    tx.teleport(kite, new Spot(5, 4, 2));
                    tx.emitAt(kite, new Bang(kite));
                });
            case 10 -> client.write(tx -> tx.setOwner(kite, Owner.SERVER));
            case 16 -> client.write(tx -> tx.despawn(kite));
            default -> {}
        }
    }

    private static void edit(Client client, int frame) {
        List<Entity> signs = client.world().entities(Sign.class);
        Sign sign = new Sign(
                frame + 0.1,
                new Pair(1, frame),
                List.of("a", "b" + frame),
                signs.isEmpty() ? Entity.NONE : signs.get(0));
        switch (frame) {
            case 0, 2 -> client.edit(tx -> tx.spawn(sign));
            case 4 -> client.edit(tx -> signs.forEach(each -> tx.set(each, sign)));
            case 7 -> client.edit(tx -> signs.stream().limit(1).forEach(tx::despawn));
            case 10 -> client.undo();
            case 11 -> client.redo();
            default -> {}
        }
    }

    private static void drift(Client client, int frame) {
        if (frame == 1) {
            client.send(new Push());
        } else if (frame == 6) {
            client.world()
                    .entities(Cart.class)
                    .forEach(cart -> client.simulator().corrupt(cart, new Cart(-5, List.of())));
        }
    }

    private static void travel(Client client, int frame) {
        if (frame == 1) {
            client.send(new Wander());
        }
    }
}
