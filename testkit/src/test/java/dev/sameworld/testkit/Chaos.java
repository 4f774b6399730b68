package dev.sameworld.testkit;

import static java.time.Duration.ofMillis;

import dev.sameworld.Angle;
import dev.sameworld.Audience;
import dev.sameworld.Bytes;
import dev.sameworld.ComponentOptions;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.GameBuilder;
import dev.sameworld.Place;
import dev.sameworld.Player;
import dev.sameworld.Refusal;
import dev.sameworld.Step;
import dev.sameworld.Tx;
import dev.sameworld.Viewpoint;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** Makes random changes to a room, and keeps its own account of who may see what. */
final class Chaos {
    record Spot(
            @Step(0.25) double x,
            @Step(0.25) double y,
            @Angle(steps = 8, degrees = true) double heading) {}

    record Beacon() {}

    record Sun() {}

    record Counter(int count) {}

    record Slow(@Step(0.5) double level) {}

    record Secret(long token) {}

    record Orders(long token) {}

    record Private(long token) {}

    record Load(List<Integer> items, Map<String, Integer> stock, Bytes cargo) {}

    record Fuse(int charge) {}

    record Weather(int wind) {}

    record Counted(Entity entity, int count) {}

    record Count(Entity entity) {}

    static final List<Class<?>> TYPES = List.of(
            Spot.class,
            Beacon.class,
            Sun.class,
            Counter.class,
            Slow.class,
            Secret.class,
            Orders.class,
            Private.class,
            Load.class,
            Fuse.class);

    static final double SIGHT = 30;
    static final double BEACON_SIGHT = 80;

    private final Random random;
    private final Map<Entity, String> zones = new HashMap<>();
    private final Map<List<Object>, Audience> overrides = new HashMap<>();
    private final boolean simulated;
    private long tokens;

    Chaos(Random random) {
        this(random, false);
    }

    Chaos(Random random, boolean simulated) {
        this.simulated = simulated;
        this.random = random;
    }

    static Game game(boolean withSight, int sendRate) {
        GameBuilder game = Game.named("chaos")
                .sendRate(sendRate)
                .component(Spot.class, c -> c.location().smoothed())
                .component(Beacon.class)
                .component(Sun.class, ComponentOptions::visibleEverywhere)
                .component(Counter.class, c -> c.sendRate(2))
                .component(Slow.class, c -> c.sendRate(2).smoothed())
                .component(Secret.class, c -> c.audience(Audience.HOLDER))
                .component(Orders.class, c -> c.audience(Audience.ofGroups("red")))
                .component(Private.class, c -> c.audience(Audience.NOBODY))
                .component(Load.class)
                .timer(Fuse.class)
                .singleton(new Weather(0))
                .event(Counted.class)
                .command(Count.class, (tx, player, command) -> count(tx, command.entity()))
                .onFirstJoin((tx, player) -> tx.spawnAvatar(player, new Spot(0, 0, 0)));
        if (withSight) {
            game.component(Spot.class, c -> c.visibleWithin(SIGHT))
                    .component(Beacon.class, c -> c.visibleWithin(BEACON_SIGHT));
        }
        return game.build();
    }

    /** Clients of this game run the system, and so have every Spot. Those of the one given have ordinary views. */
    static Game simulating(Game game) {
        return game.toBuilder()
                .simulated(
                        "drift",
                        sim -> sim.each(Spot.class, (entity, at) -> {
                            if (entity.id() % 4 == 0) {
                                sim.set(entity, new Spot(at.x() + 0.5, at.y(), at.heading()));
                            }
                        }),
                        s -> s.writes(Spot.class))
                .build();
    }

    private static void count(Tx tx, Entity entity) {
        if (!tx.exists(entity)) {
            throw new Refusal("gone");
        }
        int count = tx.find(entity, Counter.class).map(Counter::count).orElse(0) + 1;
        tx.set(entity, new Counter(count));
        tx.emitAt(entity, new Counted(entity, count));
    }

    <T> T anyOf(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }

    /** Makes one change. The account is written last, so that it holds only what commits. */
    void change(Tx tx) {
        Entity entity = anyOf(tx.entities().isEmpty() ? List.of(tx.spawn()) : tx.entities());
        Player player = tx.players().isEmpty() ? null : anyOf(tx.players());
        boolean avatar = tx.avatar(tx.holder(entity)).equals(entity);
        switch (random.nextInt(20)) {
            case 0, 1, 2 -> tx.spawn(anySpot(), anyValue(tx, Entity.NONE));
            case 3 -> tx.spawn(anyValue(tx, Entity.NONE));
            case 4 -> tx.despawn(avatar ? Entity.NONE : entity);
            case 5, 6, 7 -> tx.set(entity, anyValue(tx, entity));
            case 8 ->
                tx.remove(
                        entity,
                        anyOf(TYPES.stream()
                                .filter(type -> type != Counter.class && !(avatar && type == Spot.class))
                                .toList()));
            case 9 -> tx.teleport(entity, anySpot());
            case 10, 11, 12 ->
                tx.each(Spot.class, (mover, at) -> {
                    if (mover.id() % 3 != 0) {
                        tx.set(
                                mover,
                                new Spot(at.x() + random.nextInt(9) * 0.25 - 1, at.y() + 0.25, 45 * random.nextInt(8)));
                    }
                });
            case 13 -> {
                String zone = anyOf(List.of("", "", "cave"));
                tx.setZone(entity, zone);
                tx.afterCommit(() -> zones.put(entity, zone));
            }
            case 14 -> {
                Class<?> type = anyOf(TYPES.stream()
                        .filter(each -> each != Counter.class && !(simulated && each == Spot.class))
                        .toList());
                Audience audience = anyAudience(player);
                tx.setAudience(entity, type, audience);
                tx.afterCommit(() -> overrides.put(List.of(entity, type), audience));
            }
            case 15 -> count(tx, entity);
            case 16 ->
                tx.schedule(entity, new Fuse(random.nextInt(9)), anyOf(List.of(ofMillis(100), Duration.ofDays(1))));
            case 17 -> tx.setSingleton(new Weather(random.nextInt(50)));
            default -> {
                if (player != null) {
                    changePlayer(tx, player, avatar ? tx.spawn(anySpot()) : entity);
                }
            }
        }
    }

    private void changePlayer(Tx tx, Player player, Entity entity) {
        switch (random.nextInt(6)) {
            case 0 -> tx.setGroups(player, random.nextBoolean() ? Set.of("red") : Set.of());
            case 1 -> tx.setHolder(entity, player);
            case 2 ->
                tx.setViewpoint(
                        player, Viewpoint.AVATAR.withRange(anyOf(List.of(10.0, 50.0, Double.POSITIVE_INFINITY))));
            // What nobody is near is forgotten, and must be found again as it then is.
            case 3 ->
                tx.players()
                        .forEach(each -> tx.setViewpoint(
                                each, Viewpoint.at(Place.of(0, 0).inZone("void"))));
            case 4 -> tx.players().forEach(each -> tx.setViewpoint(each, Viewpoint.AVATAR));
            default ->
                tx.setViewpoint(
                        player, Viewpoint.at(Place.of(random.nextInt(60), 0).inZone(anyOf(List.of("", "cave")))));
        }
    }

    private Spot anySpot() {
        return new Spot(random.nextInt(120) - 60, random.nextInt(120) - 60, 0);
    }

    private Audience anyAudience(Player player) {
        return anyOf(List.of(
                Audience.EVERYONE,
                Audience.NOBODY,
                Audience.HOLDER,
                Audience.ofGroups("red"),
                player == null ? Audience.NOBODY : Audience.ofPlayers(player)));
    }

    private Object anyValue(Tx tx, Entity entity) {
        return switch (random.nextInt(8)) {
            case 0 -> new Beacon();
            case 1 -> new Sun();
            case 2 -> new Slow(random.nextInt(99) * 0.5);
            case 3 -> new Secret(++tokens);
            case 4 -> new Orders(++tokens);
            case 5 -> new Private(++tokens);
            default -> anyLoad(tx.find(entity, Load.class).orElse(new Load(List.of(), Map.of(), Bytes.EMPTY)));
        };
    }

    private Load anyLoad(Load old) {
        List<Integer> items = new ArrayList<>(old.items());
        items.add(random.nextInt(items.size() + 1), random.nextInt(1000));
        Map<String, Integer> stock = new HashMap<>(old.stock());
        stock.merge("item" + random.nextInt(5), 1, (was, one) -> was > 1 ? null : was + one);
        byte[] cargo = new byte[anyOf(List.of(0, 0, 10, 600, 20_000))];
        random.nextBytes(cargo);
        return new Load(items, stock, random.nextBoolean() ? old.cargo() : Bytes.copyOf(cargo));
    }

    boolean inAudience(Tx tx, Player player, Entity entity, Class<?> type) {
        Audience usual = type == Secret.class
                ? Audience.HOLDER
                : type == Orders.class
                        ? Audience.ofGroups("red")
                        : type == Private.class ? Audience.NOBODY : Audience.EVERYONE;
        Audience audience = overrides.getOrDefault(List.of(entity, type), usual);
        return tx.has(entity, type)
                && (audience.everyone()
                        || (audience.holder() && tx.holder(entity).equals(player))
                        || audience.players().contains(player)
                        || tx.groups(player).stream().anyMatch(audience.groups()::contains));
    }

    /** The entity's distance over the distance at which it comes into sight. */
    double remoteness(Tx tx, Player player, Entity entity, boolean withSight) {
        Viewpoint viewpoint = tx.viewpoint(player);
        Place eye = viewpoint.fixedPlace().orElseGet(() -> tx.place(tx.avatar(player)));
        boolean located = tx.has(entity, Spot.class);
        if (entity.equals(tx.avatar(player))) {
            return 0;
        } else if (!zones.getOrDefault(entity, located ? "" : eye.zone()).equals(eye.zone())) {
            return Double.POSITIVE_INFINITY;
        } else if (!located || tx.has(entity, Sun.class)) {
            return 0;
        }
        double sight = !withSight ? Double.POSITIVE_INFINITY : tx.has(entity, Beacon.class) ? BEACON_SIGHT : SIGHT;
        return eye.distanceTo(tx.place(entity)) / Math.min(sight, viewpoint.range());
    }
}
