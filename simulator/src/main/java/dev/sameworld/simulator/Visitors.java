package dev.sameworld.simulator;

import dev.sameworld.EditTx;
import dev.sameworld.Entity;
import dev.sameworld.Owner;
import dev.sameworld.World;
import dev.sameworld.client.Client;
import dev.sameworld.simulator.Things.*;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;

/** What the players of {@link Fairground} do. The simulator itself follows each command to its result. */
@SuppressWarnings("FutureReturnValueIgnored")
final class Visitors {
    private Visitors() {}

    static void listen(Client client) {
        client.onCommand(Riddle.class, riddle -> riddle.number() + 1);
        client.onEvent(Whisper.class, whisper -> {
            if (!whisper.to().equals(client.player())) {
                throw new AssertionError(client.player() + " hears " + whisper);
            }
        });
    }

    static void act(Client client, Random random) {
        World world = client.world();
        int serial = random.nextInt(1_000_000);
        switch (random.nextInt(22)) {
            case 0, 1 -> client.input(new Walk(random.nextInt(3) - 1, random.nextInt(3) - 1));
            case 2 ->
                with(
                        world,
                        Chest.class,
                        random,
                        from -> with(
                                world, Chest.class, random, to -> client.send(new Pay(serial, from, to, serial % 15))));
            case 3 -> client.send(new Draw(serial), Duration.ofMillis(random.nextBoolean() ? 300 : 10_000));
            case 4 -> client.send(new Light(serial));
            case 5 ->
                world.find(client.avatar(), Position.class)
                        .ifPresent(at -> client.send(
                                new Dig(serial, (int) at.x() + random.nextInt(21) - 10, (int) at.y(), serial % 256)));
            case 6, 7 -> with(world, Tally.class, random, target -> client.send(new Tap(serial, target)));
            case 8 -> client.send(new Build(serial));
            case 9 -> with(world, Spin.class, random, client::take);
            case 10, 11, 12 -> with(world, Tally.class, random, entity -> handle(client, entity, random));
            case 13 -> {
                Object kind = random.nextBoolean() ? new Kite() : new Balloon();
                client.spawn(kind, Management.anyPlace(random), new Spin(0), new Tally(0));
            }
            case 14 -> with(world, Cart.class, random, cart -> client.send(new Push(serial, cart)));
            case 15 -> client.edit(tx -> edit(tx, random));
            case 16 -> {
                if (client.canRedo()) {
                    client.redo();
                } else if (client.canUndo()) {
                    client.undo();
                }
            }
            case 17 -> {
                if (random.nextInt(12) == 0) {
                    client.send(new Wander(serial));
                }
            }
            case 18 -> client.input(new Wave(random.nextBoolean()));
            default -> {}
        }
    }

    private static void handle(Client client, Entity entity, Random random) {
        World world = client.world();
        if (!client.owns(entity)) {
            return;
        }
        int choice = random.nextInt(8);
        if (choice < 2 && (world.has(entity, Ball.class) || world.has(entity, Kite.class))) {
            with(
                    world,
                    Tally.class,
                    random,
                    other -> client.write(tx -> tx.setOwner(entity, choice == 0 ? Owner.SERVER : world.owner(other))));
        } else if (choice == 2 && (world.has(entity, Kite.class) || world.has(entity, Balloon.class))) {
            client.write(tx -> tx.despawn(entity));
        } else if (choice == 3) {
            client.write(tx -> tx.teleport(entity, Management.anyPlace(random)));
        } else {
            client.write(tx -> tx.set(entity, Management.anyPlace(random)));
        }
    }

    private static void edit(EditTx tx, Random random) {
        switch (random.nextInt(4)) {
            case 0 -> tx.spawn(new Track(3 * random.nextDouble(), random.nextDouble()));
            case 1 -> with(tx, Track.class, random, tx::despawn);
            default ->
                with(
                        tx,
                        Track.class,
                        random,
                        entity -> tx.update(
                                entity, Track.class, track -> new Track(track.length(), random.nextDouble())));
        }
    }

    static void with(World world, Class<?> type, Random random, Consumer<Entity> action) {
        List<Entity> entities = world.entities(type);
        if (!entities.isEmpty()) {
            action.accept(entities.get(random.nextInt(entities.size())));
        }
    }
}
