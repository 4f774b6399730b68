package dev.sameworld.testkit;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Limits;
import dev.sameworld.Refusal;
import dev.sameworld.Tx;
import dev.sameworld.World;
import dev.sameworld.testkit.Field.Blob;
import dev.sameworld.testkit.Field.Name;
import dev.sameworld.testkit.Field.Position;
import dev.sameworld.testkit.Field.Rename;
import dev.sameworld.testkit.Meadow.Blink;
import dev.sameworld.testkit.Meadow.Flag;
import dev.sameworld.testkit.Meadow.Plant;
import dev.sameworld.testkit.Meadow.Purse;
import dev.sameworld.testkit.Meadow.Relabel;
import dev.sameworld.testkit.Meadow.Walk;
import dev.sameworld.testkit.Meadow.Wall;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class PredictionConvergenceTest {
    private static final int FRAMES = 300;
    private static final List<Class<?>> TYPES =
            List.of(Position.class, Purse.class, Flag.class, Name.class, Blob.class, Tally.class, Glow.class);

    record Tally(int count) {}

    record Glow() {}

    record Count() {}

    record Uproot(Entity flag) {}

    record Light(Entity flag) {}

    record Shout(boolean loud) {}

    private static Game game(int tickRate, int sendRate) {
        return Meadow.game()
                .tickRate(tickRate)
                .sendRate(sendRate)
                .saved()
                .component(Position.class, c -> c.visibleWithin(20).rewindable())
                .component(Tally.class, c -> c.sendRate(1))
                .map("day", tx -> {})
                .map("night", tx -> tx.spawn(new Flag("moon"), new Position(1, 1)))
                .timer(Glow.class, (tx, flag, glow) -> tx.despawn(flag))
                .onFirstJoin((tx, player) -> tx.set(tx.avatar(player), new Tally(0)))
                .command(
                        Count.class,
                        (tx, player, count) ->
                                tx.update(tx.avatar(player), Tally.class, tally -> new Tally(tally.count() + 1)))
                .command(Uproot.class, (tx, player, uproot) -> {
                    tx.requireVisible(player, uproot.flag(), Flag.class);
                    tx.despawn(uproot.flag());
                })
                .command(Light.class, (tx, player, light) -> {
                    tx.require(tx.seenBy(player).has(light.flag(), Position.class), "it was not there");
                    tx.requireCooldown(light.flag(), new Glow(), ofMillis(300));
                    tx.setHolder(light.flag(), player);
                })
                .input(
                        Shout.class,
                        (tx, player, shout) -> tx.set(tx.avatar(player), new Name(shout.loud() ? "HO" : "ho")))
                .predicted(Count.class, Uproot.class, Light.class)
                .build();
    }

    @Property(tries = 15, seed = "1")
    void layersComeAndGoWithoutLosingOrDoublingAnything(@ForAll long seed) {
        new Run(seed).play();
    }

    private static Map<List<Object>, Object> contents(World world) {
        Map<List<Object>, Object> contents = new HashMap<>();
        TYPES.forEach(type -> world.each(type, (entity, value) -> contents.put(List.of(entity, type), value)));
        return contents;
    }

    /** A client, and what its callbacks alone say that it shows. */
    private static final class Watcher {
        final TestClient client;
        final Map<List<Object>, Object> told = new HashMap<>();
        Walk walk = Meadow.STILL;
        int counted;

        /** Counts from before the last rejoin lost their layers. */
        int countedEarlier;

        int leastShown;

        Watcher(TestClient client) {
            this.client = client;
            TYPES.forEach(this::listen);
            client.onRejoin(() -> {
                countedEarlier = counted;
                leastShown = 0;
            });
        }

        <T> void listen(Class<T> type) {
            client.onAdded(
                    type,
                    (entity, value) ->
                            assertThat(told.put(List.of(entity, type), value)).isNull());
            client.onChanged(
                    type,
                    (entity, value, before) ->
                            assertThat(told.put(List.of(entity, type), value)).isEqualTo(before));
            client.onRemoved(
                    type,
                    (entity, value) ->
                            assertThat(told.remove(List.of(entity, type))).isEqualTo(value));
        }

        int tally(World world) {
            return world.get(client.avatar(), Tally.class).count();
        }

        void checkFrame() {
            client.update();
            assertThat(told).isEqualTo(contents(client.world().snapshot()));
            int shown = tally(client.world());
            assertThat(shown).isBetween(leastShown, counted);
            leastShown = shown;
            if (client.connected() && tally(client.replica()) >= countedEarlier) {
                assertThat(shown).isEqualTo(counted);
            }
        }
    }

    private static final class Run {
        final Random random;
        final TestRoom room;
        final List<Watcher> watchers = new ArrayList<>();
        final List<CompletableFuture<Void>> outcomes = new ArrayList<>();

        Run(long seed) {
            random = new Random(seed);
            int tickRate = anyOf(List.of(4, 20, 20, 60, 200));
            room = TestRoom.builder(game(tickRate, tickRate / anyOf(List.of(1, 2, 4))))
                    .limits(anyOf(List.of(
                            Limits.DEFAULT,
                            Limits.DEFAULT.withClientBytesPerSecond(1500),
                            Limits.DEFAULT.withMaxPendingCommands(2))))
                    .seed(seed)
                    .open();
            List.of("ann", "bob").forEach(name -> watchers.add(new Watcher(room.join(name, anyLink()))));
        }

        void play() {
            for (int frame = 0; frame < FRAMES; frame++) {
                for (Watcher watcher : watchers) {
                    act(watcher);
                    watcher.checkFrame();
                    disturb(watcher.client);
                }
                if (random.nextInt(6) == 0) {
                    room.run(this::interfere);
                }
                room.advance(ofMillis(random.nextInt(40)));
            }
            watchers.forEach(watcher -> watcher.client.mend());
            room.settle();
            room.advance(ofSeconds(4));
            room.settle();
            assertThat(outcomes)
                    .allMatch(
                            outcome -> outcome.handle((done, failure) -> failure == null || failure instanceof Refusal)
                                    .getNow(false));
            for (Watcher watcher : watchers) {
                watcher.checkFrame();
                assertThat(contents(watcher.client.world()))
                        .isEqualTo(contents(watcher.client.replica()))
                        .isEqualTo(watcher.told);
                assertThat(watcher.tally(room.world())).isEqualTo(watcher.counted);
                assertThat(watcher.client.world().get(watcher.client.avatar(), Position.class))
                        .isEqualTo(room.world().get(watcher.client.avatar(), Position.class));
            }
        }

        void act(Watcher watcher) {
            TestClient client = watcher.client;
            if (random.nextInt(10) == 0) {
                watcher.walk = new Walk(random.nextInt(3) - 1, false);
                client.input(new Shout(random.nextBoolean()));
            }
            client.input(new Walk(watcher.walk.dx(), random.nextInt(30) == 0));
            Entity flag = anyFlag(client.world());
            while (random.nextInt(5) == 0) {
                Object command = anyOf(List.of(
                        new Count(),
                        new Count(),
                        new Plant(anyOf(List.of("mine", "rude"))),
                        new Relabel(flag, "label " + random.nextInt(9)),
                        new Uproot(flag),
                        new Light(flag),
                        new Blink(random.nextDouble(-30, 30)),
                        new Rename("name " + random.nextInt(9))));
                watcher.counted += command instanceof Count ? 1 : 0;
                outcomes.add(client.send(command, ofMinutes(5)));
            }
        }

        void disturb(TestClient client) {
            switch (random.nextInt(200)) {
                case 0 -> client.cut();
                case 1, 2 -> client.stall(ofMillis(random.nextInt(1500)));
                case 3 -> client.setLink(anyLink());
                case 4 -> outcomes.add(room.handle().changeMap(anyOf(List.of("day", "night"))));
                case 5, 6, 7, 8, 9, 10, 11, 12 -> client.mend();
                default -> {}
            }
        }

        void interfere(Tx tx) {
            Entity avatar = tx.avatar(anyOf(tx.players()));
            Entity flag = anyFlag(tx);
            Position somewhere = new Position(random.nextDouble(-30, 30), 0);
            switch (random.nextInt(flag.equals(Entity.NONE) ? 7 : 10)) {
                case 0 -> tx.set(avatar, new Purse(random.nextInt(5)));
                case 1 -> tx.set(avatar, somewhere);
                case 2 -> tx.teleport(avatar, somewhere);
                case 3 -> tx.spawn(new Wall(somewhere.x()));
                case 4 -> tx.entities(Wall.class).forEach(tx::despawn);
                case 5 -> tx.set(avatar, Field.noise(random.nextInt(3000)));
                case 6 -> tx.spawn(new Flag("wild"), somewhere);
                case 7 -> tx.despawn(flag);
                case 8 -> tx.setHolder(flag, anyOf(tx.players()));
                default -> tx.set(flag, somewhere);
            }
        }

        Entity anyFlag(World world) {
            List<Entity> flags = world.entities(Flag.class);
            return flags.isEmpty() ? Entity.NONE : anyOf(flags);
        }

        Link anyLink() {
            return anyOf(
                    List.of(Link.PERFECT, Meadow.FAR, Link.delay(ofMillis(30)).withBandwidth(8000)));
        }

        <T> T anyOf(List<T> choices) {
            return choices.get(random.nextInt(choices.size()));
        }
    }
}
