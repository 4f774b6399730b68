package dev.sameworld.testkit;

import static java.time.Duration.ofMillis;

import dev.sameworld.Angle;
import dev.sameworld.Audience;
import dev.sameworld.Bytes;
import dev.sameworld.ComponentOptions;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Owner;
import dev.sameworld.Player;
import dev.sameworld.Step;
import dev.sameworld.Tx;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;

/** A game with some of all that a recording holds, and random changes to it. */
final class Pageant {
    static final String FLOOR = "floor";

    record Spot(
            @Step(0.1) float x, @Step(0.1) float y, @Angle float facing) {}

    record Pack(List<Long> coins, Map<String, Double> notes, Optional<Entity> friend, Bytes seal) {}

    record Secret(String text) {}

    record Sparks(int count) {}

    record Fuse(int power) {}

    record Weather(int wind) {}

    record Bang(Entity what, int power) {}

    record Whisper(String text) {}

    record Shout(String text) {}

    static final Game GAME = Game.named("pageant")
            .version("2.1")
            .capacity(8, 8)
            .component(Spot.class, c -> c.location().visibleWithin(20).smoothed())
            .component(Pack.class)
            .component(Secret.class, c -> c.audience(Audience.HOLDER))
            .component(Sparks.class, ComponentOptions::temporary)
            .singleton(new Weather(0))
            .grid(FLOOR, g -> g.tiles(4, 4).visibleWithin(4).generator(1, Quarry::noise))
            .event(Bang.class)
            .event(Whisper.class)
            .timer(Fuse.class, (tx, entity, fuse) -> tx.emit(new Bang(entity, fuse.power())))
            .command(Shout.class, (tx, player, shout) -> tx.set(tx.avatar(player), new Secret(shout.text())))
            .onFirstJoin((tx, player) -> tx.spawnAvatar(player, new Spot(1, 1, 0), new Secret("mine")))
            .build();

    private Pageant() {}

    /** The player must have been in the room for long enough that their chunk is loaded. */
    static void stir(Tx tx, Player player, Random random) {
        List<Entity> all = new ArrayList<>(tx.entities(Spot.class));
        all.remove(tx.avatar(player));
        if (all.size() < 5) {
            tx.spawn(spot(random), pack(random, List.of()));
            return;
        }
        Entity any = all.get(random.nextInt(all.size()));
        switch (random.nextInt(14)) {
            case 0 -> tx.spawn(spot(random), pack(random, all));
            case 1 -> tx.despawn(any);
            case 2 -> tx.set(any, pack(random, all));
            case 3 -> tx.update(any, Pack.class, pack -> withAnotherCoin(pack, random));
            case 4 -> tx.set(any, new Sparks(random.nextInt(300)));
            case 5 -> tx.remove(any, Sparks.class);
            case 6 -> tx.schedule(any, new Fuse(random.nextInt(9)), ofMillis(random.nextInt(900)));
            case 7 -> tx.setZone(any, random.nextBoolean() ? "cellar" : "");
            case 8 -> tx.setOwner(any, random.nextBoolean() ? Owner.of(player) : Owner.SERVER);
            case 9 -> tx.setCell(FLOOR, random.nextInt(4), random.nextInt(4), 0, random.nextInt(256));
            case 10 -> tx.setSingleton(new Weather(random.nextInt()));
            case 11 ->
                tx.setAudience(any, Pack.class, random.nextBoolean() ? Audience.ofGroups("red") : Audience.EVERYONE);
            case 12 -> tx.emitTo(player, new Whisper("psst " + tx.tick()));
            default -> tx.update(any, Spot.class, at -> new Spot(at.x() + 0.013f, at.y(), random.nextFloat()));
        }
    }

    private static Spot spot(Random random) {
        return new Spot(random.nextFloat() * 40, random.nextBoolean() ? -0f : random.nextFloat(), 0);
    }

    private static Pack pack(Random random, List<Entity> friends) {
        byte[] seal = new byte[random.nextInt(4)];
        random.nextBytes(seal);
        return new Pack(
                random.longs(random.nextInt(12), 0, 1 << 20).boxed().toList(),
                Map.of("é" + random.nextInt(3), random.nextDouble()),
                friends.stream().findFirst(),
                Bytes.copyOf(seal));
    }

    private static Pack withAnotherCoin(Pack pack, Random random) {
        List<Long> coins = new ArrayList<>(pack.coins());
        int place = random.nextInt(coins.size() + 1);
        if (place < coins.size() && random.nextBoolean()) {
            coins.set(place, coins.get(place) ^ 1);
        } else {
            coins.add(place, random.nextLong(1L << 40));
        }
        return new Pack(coins, pack.notes(), pack.friend(), pack.seal());
    }
}
