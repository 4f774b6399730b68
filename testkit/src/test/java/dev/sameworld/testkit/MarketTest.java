package dev.sameworld.testkit;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Player;
import dev.sameworld.Refusal;
import dev.sameworld.client.Client;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Tag;

/** Bots trade and travel while the server crashes, the store fails and links break. */
@SuppressWarnings("FutureReturnValueIgnored")
class MarketTest {
    record Stock(int items, List<Integer> paid) {}

    record Give(int number, Player to) {}

    record Walk() {}

    private static final int BOTS = 5;
    private static final Game GAME = Game.named("realm")
            .saved()
            .dropGrace(ofSeconds(2))
            .emptyTimeout(ofSeconds(1))
            .component(Stock.class)
            .onFirstJoin((tx, player) -> tx.spawnAvatar(player, new Stock(1000, List.of())))
            .command(Give.class, (tx, player, give) -> {
                if (tx.avatar(give.to()).equals(Entity.NONE)) {
                    throw new Refusal("not here");
                }
                tx.update(tx.avatar(give.to()), Stock.class, stock -> new Stock(stock.items() + 1, stock.paid()));
                tx.update(
                        tx.avatar(player),
                        Stock.class,
                        stock -> new Stock(
                                stock.items() - 1,
                                Stream.concat(stock.paid().stream(), Stream.of(give.number()))
                                        .toList()));
            })
            .command(
                    Walk.class,
                    (tx, player, walk) ->
                            tx.travel(player, tx.room().equals("test") ? "east" : "test", tx.avatar(player)))
            .onArrive((tx, player, carried) -> {
                if (tx.random().nextInt(4) == 0) {
                    throw new Refusal("the gate is shut");
                }
            })
            .build();

    @Tag("long")
    @Property(tries = 40, seed = "1")
    void withManySeeds(@ForAll long seed) {
        noConfirmedCommandIsLostOrDoubledAndNoItemEither(seed);
    }

    @Property(tries = 5, seed = "1")
    void noConfirmedCommandIsLostOrDoubledAndNoItemEither(@ForAll long seed) {
        Random random = new Random(seed);
        TestRoom room = TestRoom.builder(GAME).seed(seed).open();
        List<TestClient> bots = IntStream.range(0, BOTS)
                .mapToObj(i -> room.join("bot " + i, Link.delay(ofMillis(30)).withJitter(ofMillis(25))))
                .toList();
        Map<TestClient, Map<Integer, CompletableFuture<Void>>> gifts = new HashMap<>();

        for (int step = 0; step < 600; step++) {
            TestClient bot = bots.get(random.nextInt(BOTS));
            if (random.nextInt(8) == 0) {
                bot.send(new Walk());
            } else {
                Give give = new Give(step, bots.get(random.nextInt(BOTS)).player());
                gifts.computeIfAbsent(bot, key -> new TreeMap<>()).put(step, bot.send(give, Duration.ofMinutes(5)));
            }
            injectFault(room, bot, random);
            room.advance(ofMillis(random.nextInt(120)));
        }
        room.mendStore();
        bots.forEach(TestClient::mend);
        room.advance(ofSeconds(2));
        room.settle();

        assertThat(bots.stream().mapToInt(bot -> stockOf(bot).items()).sum()).isEqualTo(1000 * BOTS);
        gifts.forEach((bot, outcomes) -> {
            assertThat(bot.connected()).isTrue();
            outcomes.values().removeIf(outcome -> catchThrowable(() -> bot.await(outcome)) instanceof Refusal);
            assertThat(stockOf(bot).paid()).containsExactlyElementsOf(outcomes.keySet());
            assertThat(outcomes.values())
                    .allSatisfy(outcome -> assertThat(outcome).isCompleted());
        });
        room.stop();
        assertThat(room.stage.store.saves.values().stream().flatMap(save -> save.rows.keySet().stream()))
                .filteredOn(key -> key.part().equals("Stock"))
                .hasSize(BOTS);
    }

    private static Stock stockOf(Client bot) {
        return bot.replica().get(bot.avatar(), Stock.class);
    }

    private static void injectFault(TestRoom room, TestClient bot, Random random) {
        switch (random.nextInt(100)) {
            case 0, 1 -> Realm.crashAndStart(room);
            case 2 -> {
                room.mendStore();
                Realm.restart(room);
            }
            case 3 -> room.failStore("the disk is full");
            case 4 -> room.stage.store.loseNextAnswer = true;
            case 5 ->
                room.stage.storeStalledUntilNanos =
                        room.stage.time.now() + ofMillis(700).toNanos();
            case 6 -> room.stage.store.saves.values().forEach(save -> save.incarnation++);
            case 7, 8 -> bot.cut();
            default -> {
                if (random.nextInt(6) == 0) {
                    room.mendStore();
                    bot.mend();
                }
            }
        }
    }
}
