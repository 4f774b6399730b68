package dev.sameworld.testkit;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Limits;
import dev.sameworld.Player;
import dev.sameworld.Refusal;
import dev.sameworld.Tx;
import dev.sameworld.World;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Tag;

class ConvergenceTest {
    private static final int STEPS = 150;

    @Tag("long")
    @Property(tries = 60, seed = "1")
    void withManySeeds(@ForAll long seed) {
        new Run(seed).play();
    }

    @Property(tries = 10, seed = "1")
    void afterAnyChangesEachReplicaEqualsItsView(@ForAll long seed) {
        new Run(seed).play();
    }

    /** A client, and what its callbacks alone say that it has. */
    private record Watcher(String name, TestClient client, boolean simulates, Map<List<Object>, Object> told) {}

    private static final class Run {
        final Random random;
        final Chaos chaos;
        final boolean withSight;
        final boolean simulated;
        final Game viewersGame;
        final Game game;
        final TestRoom room;
        final List<Watcher> watchers = new ArrayList<>();
        final Set<List<Object>> everAllowed = new HashSet<>();

        Run(long seed) {
            random = new Random(seed);
            simulated = random.nextInt(3) == 0;
            chaos = new Chaos(random, simulated);
            withSight = random.nextInt(3) > 0;
            Limits limits = chaos.anyOf(List.of(
                    Limits.DEFAULT,
                    Limits.DEFAULT,
                    Limits.DEFAULT.withClientBytesPerSecond(3000),
                    Limits.DEFAULT.withServerBytesPerSecond(20_000)));
            Game plain = Chaos.game(withSight, chaos.anyOf(List.of(20, 10)));
            viewersGame =
                    simulated ? plain.toBuilder().simulation(options -> {}).build() : plain;
            game = simulated ? Chaos.simulating(viewersGame) : plain;
            room = TestRoom.builder(game).limits(limits).seed(seed).open();
        }

        void play() {
            join("first");
            for (int step = 0; step < STEPS; step++) {
                for (int changes = random.nextInt(5); changes > 0; changes--) {
                    change();
                }
                disturb(step);
                room.advance(ofMillis(random.nextInt(80)));
            }
            watchers.forEach(watcher -> watcher.client().resume());
            if (simulated) {
                room.run(tx -> tx.setSpeed(0));
            }
            room.advance(ofMillis(200));
            room.settle();
            watchers.forEach(watcher -> room.run(tx -> check(tx, watcher)));
        }

        void change() {
            if (random.nextInt(8) == 0) {
                assertThatThrownBy(() -> room.run(tx -> {
                            IntStream.range(0, 3).forEach(i -> chaos.change(tx));
                            throw new Refusal("no");
                        }))
                        .isInstanceOf(Refusal.class);
                return;
            }
            room.run(chaos::change);
            room.run(tx -> {
                for (Player player : tx.players()) {
                    for (Class<?> type : List.of(Chaos.Secret.class, Chaos.Orders.class, Chaos.Private.class)) {
                        tx.each(type, (entity, value) -> {
                            if (chaos.inAudience(tx, player, entity, type)) {
                                everAllowed.add(List.of(player, value));
                            }
                        });
                    }
                }
            });
        }

        @SuppressWarnings("FutureReturnValueIgnored")
        void disturb(int step) {
            Watcher watcher = chaos.anyOf(watchers);
            TestClient client = watcher.client();
            switch (random.nextInt(40)) {
                case 0, 1 -> join("player " + step);
                case 2 -> client.stall(ofMillis(random.nextInt(2000)));
                case 3 -> client.pause();
                case 4 -> client.resume();
                case 5 -> {
                    client.cut();
                    watchers.remove(watcher);
                    join(watcher.name());
                }
                case 6, 7, 8 -> client.send(new Chaos.Count(client.avatar()));
                default -> {}
            }
        }

        void join(String name) {
            Link link =
                    chaos.anyOf(List.of(Link.PERFECT, Link.delay(ofMillis(80)).withJitter(ofMillis(60))));
            boolean simulates = simulated && random.nextBoolean();
            TestClient client = room.join(name, link, simulates ? game : viewersGame);
            Watcher watcher = new Watcher(name, client, simulates, new HashMap<>());
            Chaos.TYPES.forEach(type -> listen(watcher, type));
            client.onEvent(
                    Chaos.Counted.class,
                    event -> client.replica()
                            .find(event.entity(), Chaos.Counter.class)
                            .ifPresent(counter -> assertThat(counter.count()).isGreaterThanOrEqualTo(event.count())));
            watchers.add(watcher);
        }

        <T> void listen(Watcher watcher, Class<T> type) {
            Map<List<Object>, Object> told = watcher.told();
            watcher.client().onAdded(type, (entity, value) -> {
                assertThat(told.put(List.of(entity, type), value)).isNull();
                checkAllowed(watcher, value);
            });
            watcher.client().onChanged(type, (entity, value, before) -> {
                assertThat(told.put(List.of(entity, type), value)).isEqualTo(before);
                checkAllowed(watcher, value);
            });
            watcher.client()
                    .onRemoved(
                            type,
                            (entity, last) -> assertThat(told.remove(List.of(entity, type)))
                                    .isEqualTo(last));
        }

        void checkAllowed(Watcher watcher, Object value) {
            if (value instanceof Chaos.Secret || value instanceof Chaos.Orders || value instanceof Chaos.Private) {
                // What is open to everyone is allowed from the moment of joining, which the account may not have seen.
                boolean allowedNow = room.compute(tx -> tx.entities(value.getClass()).stream()
                        .anyMatch(entity -> tx.get(entity, value.getClass()).equals(value)
                                && chaos.inAudience(tx, watcher.client().player(), entity, value.getClass())));
                assertThat(allowedNow
                                || everAllowed.contains(List.of(watcher.client().player(), value)))
                        .as("%s may see %s", watcher.name(), value)
                        .isTrue();
            }
        }

        void check(Tx tx, Watcher watcher) {
            TestClient client = watcher.client();
            assertThat(client.disconnection()).isEmpty();
            Map<List<Object>, Object> expected = new HashMap<>();
            List<Entity> inView = new ArrayList<>();
            for (Entity entity : tx.entities()) {
                double remoteness = chaos.remoteness(tx, client.player(), entity, withSight);
                if (watcher.simulates()) {
                    tx.find(entity, Chaos.Spot.class)
                            .ifPresent(at -> expected.put(List.of(entity, Chaos.Spot.class), at));
                }
                if (remoteness <= 1 || (remoteness <= 1.1 + 1e-9 && hasInView(watcher, entity))) {
                    List<Class<?>> visible = Chaos.TYPES.stream()
                            .filter(type -> chaos.inAudience(tx, client.player(), entity, type))
                            .toList();
                    visible.forEach(type -> expected.put(List.of(entity, type), tx.get(entity, type)));
                    if (!visible.isEmpty() || entity.equals(tx.avatar(client.player()))) {
                        inView.add(entity);
                    }
                }
            }
            if (!watcher.simulates()) {
                assertThat(client.replica().entities()).isEqualTo(inView);
            }
            assertThat(contents(client.replica())).isEqualTo(expected);
            assertThat(contents(client.world())).isEqualTo(expected);
            assertThat(watcher.told()).isEqualTo(expected);
            assertThat(client.replica().singleton(Chaos.Weather.class)).isEqualTo(tx.singleton(Chaos.Weather.class));
        }

        static boolean hasInView(Watcher watcher, Entity entity) {
            World replica = watcher.client().replica();
            return watcher.simulates()
                    ? Chaos.TYPES.stream().anyMatch(type -> type != Chaos.Spot.class && replica.has(entity, type))
                    : replica.exists(entity);
        }

        static Map<List<Object>, Object> contents(World world) {
            Map<List<Object>, Object> all = new HashMap<>();
            Chaos.TYPES.forEach(type -> world.each(type, (entity, value) -> all.put(List.of(entity, type), value)));
            return all;
        }
    }
}
