package dev.sameworld.simulator;

import static dev.sameworld.simulator.Visitors.with;

import dev.sameworld.Audience;
import dev.sameworld.Bytes;
import dev.sameworld.Entity;
import dev.sameworld.Place;
import dev.sameworld.Player;
import dev.sameworld.Tx;
import dev.sameworld.Viewpoint;
import dev.sameworld.simulator.Things.*;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.Set;

/** What happens in {@link Fairground} that no player asks for: mostly changes to who may see what. */
final class Management {
    private Management() {}

    static Position anyPlace(Random random) {
        return new Position(40 * random.nextFloat() - 15, 20 * random.nextFloat() - 10, 0);
    }

    static void meddle(Tx tx, Random random) {
        List<Player> players = tx.players();
        if (players.isEmpty()) {
            return;
        }
        Player player = players.get(random.nextInt(players.size()));
        switch (random.nextInt(20)) {
            case 0, 1 -> {
                if (tx.entities(Answer.class).size() < 6) {
                    tx.setHolder(tx.spawn(anyPlace(random), new Answer(random.nextLong()), anySecret(random)), player);
                }
            }
            case 2, 3 -> with(tx, Position.class, random, entity -> tx.set(entity, anySecret(random)));
            case 4, 5 -> tx.each(Diary.class, (entity, diary) -> tx.set(entity, new Diary(random.nextInt(9999) / 3.0)));
            case 6, 7, 8, 9 -> with(tx, Answer.class, random, entity -> reshape(tx, entity, player, random));
            case 10 -> with(tx, Position.class, random, entity -> tx.teleport(entity, anyPlace(random)));
            case 11 -> tx.setGroups(player, random.nextBoolean() ? Set.of("red") : Set.of());
            case 12 -> tx.setViewpoint(player, anyViewpoint(random));
            case 13 -> tx.setSpeed(random.nextInt(3));
            case 14 -> {
                for (int left = random.nextInt(random.nextInt(3) == 0 ? 60 : 4); left > 0; left--) {
                    tx.emitTo(player, new Whisper(player, noise(random, 150)));
                }
            }
            case 15 -> ask(tx, player, random.nextInt(1000));
            case 16 -> with(tx, Position.class, random, entity -> tx.set(entity, anyPoster(random)));
            case 17 -> {
                if (random.nextInt(6) == 0) {
                    tx.kick(player, "closing time");
                }
            }
            default -> {}
        }
    }

    private static Object anySecret(Random random) {
        return switch (random.nextInt(3)) {
            case 0 -> new Hand(List.of(random.nextInt(1000)));
            case 1 -> new Diary(random.nextInt(9999) / 3.0);
            default -> new Orders(random.nextLong());
        };
    }

    /** Some are too large to go whole within a small budget, and a few fill a link's window. */
    private static Poster anyPoster(Random random) {
        int size = random.nextInt(100);
        return new Poster(noise(random, size == 0 ? 100_000 : size < 12 ? 3000 : 400));
    }

    private static Bytes noise(Random random, int longest) {
        byte[] bytes = new byte[random.nextInt(longest)];
        random.nextBytes(bytes);
        return Bytes.copyOf(bytes);
    }

    private static void reshape(Tx tx, Entity entity, Player player, Random random) {
        List<Class<?>> types =
                List.of(Position.class, Hand.class, Diary.class, Orders.class, Answer.class, Poster.class);
        List<Audience> audiences = List.of(
                Audience.EVERYONE,
                Audience.NOBODY,
                Audience.HOLDER,
                Audience.ofGroups("red"),
                Audience.ofPlayers(player));
        switch (random.nextInt(8)) {
            case 0 -> tx.despawn(entity);
            case 1, 2 -> tx.setHolder(entity, player);
            case 3 -> tx.setZone(entity, random.nextBoolean() ? "tent" : "");
            case 4 -> tx.set(entity, new Beacon());
            case 5 -> tx.remove(entity, types.get(random.nextInt(4)));
            default ->
                tx.setAudience(
                        entity,
                        types.get(random.nextInt(types.size())),
                        audiences.get(random.nextInt(audiences.size())));
        }
    }

    private static Viewpoint anyViewpoint(Random random) {
        return switch (random.nextInt(5)) {
            case 0 -> Viewpoint.AVATAR.withRange(8);
            case 1 -> Viewpoint.at(Place.of(random.nextInt(40), 0).inZone(random.nextBoolean() ? "tent" : ""));
            default -> Viewpoint.AVATAR;
        };
    }

    private static void ask(Tx tx, Player player, int number) {
        tx.call(player, new Riddle(number), Duration.ofSeconds(1), (later, answer) -> {
            if (answer.succeeded() && answer.value() != number + 1) {
                throw new AssertionError("riddle " + number + " gets the answer to another: " + answer.value());
            }
        });
    }
}
