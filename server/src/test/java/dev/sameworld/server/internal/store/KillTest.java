package dev.sameworld.server.internal.store;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Entity;
import dev.sameworld.Player;
import dev.sameworld.Refusal;
import dev.sameworld.client.Client;
import dev.sameworld.internal.save.Row;
import dev.sameworld.internal.save.SaveImage;
import dev.sameworld.internal.save.Store;
import dev.sameworld.server.Jvm;
import dev.sameworld.server.Ports;
import dev.sameworld.server.internal.store.Bazaar.Bag;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Bots trade and travel over real sockets while their server's process is killed again and again. */
@Timeout(value = 5, unit = TimeUnit.MINUTES)
class KillTest {
    private static final int KILLS = Boolean.getBoolean("tests.long") ? 20 : 4;
    private static final int BOTS = 6;
    private static final int PENDING_EACH = 3;
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    private final Random moments = new Random(Long.getLong("kill.seed", 1));
    private final Random choices = new Random(moments.nextLong());
    private final List<Bot> bots = new ArrayList<>();
    private final int port = Ports.reserve();
    private Process server;
    private int gifts;
    private int confirmed;
    private int crossings;
    private int confirmedAcrossAKill;
    private int kills;

    @TempDir
    Path folder;

    private final class Bot {
        final Client client;
        final List<Integer> confirmedGifts = new ArrayList<>();
        final List<Throwable> unknown = new ArrayList<>();
        String room = "west";
        int pending;

        Bot(int number) {
            client = Client.joining(Bazaar.GAME, "ws://127.0.0.1:" + port + "/bazaar/west")
                    .joinOptions(new Bazaar.Seller(number))
                    .timeout(PATIENCE)
                    .reconnectFor(PATIENCE)
                    .join();
            client.onRejoin(() -> {
                crossings += client.room().equals(room) ? 0 : 1;
                room = client.room();
            });
        }

        void act() {
            client.input(new Bazaar.Stride(1));
            if (client.connected() && pending < PENDING_EACH) {
                int gift = ++gifts;
                Player to = bots.get(choices.nextInt(BOTS)).client.player();
                send(choices.nextInt(15) == 0 ? new Bazaar.Cross() : new Bazaar.Give(gift, to));
            }
        }

        @SuppressWarnings("FutureReturnValueIgnored")
        private void send(Object command) {
            int killsBefore = kills;
            pending++;
            client.send(command, PATIENCE).whenComplete((nothing, failure) -> {
                pending--;
                if (failure == null && command instanceof Bazaar.Give give) {
                    confirmedGifts.add(give.gift());
                    confirmed++;
                    confirmedAcrossAKill += kills > killsBefore ? 1 : 0;
                } else if (failure != null && !(failure instanceof Refusal)) {
                    unknown.add(failure);
                }
            });
        }

        boolean atRest() {
            return pending == 0 && client.connected() && !client.avatar().equals(Entity.NONE);
        }
    }

    @Test
    void nothingIsLostOrDoubledWithSqlite() throws Exception {
        survive("jdbc:sqlite:" + folder.resolve("saves.db"));
    }

    @Test
    void nothingIsLostOrDoubledWithPostgres() throws Exception {
        try (LocalPostgres postgres = new LocalPostgres()) {
            survive(postgres.newDatabase());
        }
    }

    private void survive(String database) throws Exception {
        start(database);
        IntStream.range(0, BOTS).forEach(number -> bots.add(new Bot(number)));
        // Chance decides who crosses and what a kill interrupts, so play goes on until there was enough of both.
        while (kills < KILLS || Math.min(crossings, confirmedAcrossAKill) < KILLS / 2) {
            // A moment is so many confirmed commands, and then a part of the two ticks that a save takes.
            int until = confirmed + 1 + moments.nextInt(60);
            playUntil(true, () -> confirmed >= until);
            long instant = System.nanoTime() + moments.nextInt(100_000_000);
            playUntil(true, () -> System.nanoTime() - instant >= 0);
            kill();
            start(database);
        }
        playUntil(true, () -> bots.stream().allMatch(bot -> bot.client.connected()));
        playUntil(false, () -> bots.stream().allMatch(Bot::atRest));
        kill();

        Map<Long, Bag> saved = savedBags(database);
        assertThat(saved.values().stream().flatMap(bag -> bag.items().stream()))
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.range(0, BOTS * Bazaar.ITEMS_EACH).boxed().toList());
        for (Bot bot : bots) {
            assertThat(bot.unknown).isEmpty();
            assertThat(saved.get(bot.client.player().id()).gifts()).isEqualTo(bot.confirmedGifts);
        }
        System.out.printf(
                "%d kills: %d gifts confirmed, %d of them across a kill, and %d crossings%n",
                kills, confirmed, confirmedAcrossAKill, crossings);
    }

    private void playUntil(boolean acting, BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            assertThat(server.isAlive()).as("the server is running").isTrue();
            for (Bot bot : bots) {
                if (acting) {
                    bot.act();
                }
                bot.client.update();
                assertThat(bot.client.disconnection()).isEmpty();
            }
            bots.get(0).client.update(ofMillis(3));
        }
    }

    /** Straight from the store, so that a bag that is parked or on its way twice would show too. */
    @SuppressWarnings("unchecked")
    private static Map<Long, Bag> savedBags(String database) {
        Map<Long, Bag> bags = new HashMap<>();
        try (SqlStore store = Location.ofUrl(database).open(Access.READ)) {
            for (Store.RoomKey room : store.rooms()) {
                Map<Row.Key, Object> values =
                        SaveImage.read(store.read(room, null).rows()).values();
                values.forEach((key, value) -> {
                    if (key.part().equals("Bag")) {
                        Player holder = (Player) values.get(new Row.Key(key.group(), key.id(), "$holder"));
                        List<List<Integer>> fields = ((List<List<Long>>) value)
                                .stream()
                                        .map(numbers -> numbers.stream()
                                                .map(Long::intValue)
                                                .toList())
                                        .toList();
                        assertThat(bags.put(holder.id(), new Bag(fields.get(0), fields.get(1))))
                                .isNull();
                    }
                });
            }
        }
        return bags;
    }

    private void start(String database) throws IOException {
        server = Jvm.of(
                        List.of(Jvm.QUICK, "-XX:+UseSerialGC", "-Djava.io.tmpdir=" + folder),
                        Bazaar.class,
                        Integer.toString(port),
                        database)
                .redirectError(folder.resolve("errors").toFile())
                .start();
        String greeting = server.inputReader(StandardCharsets.UTF_8).readLine();
        assertThat(greeting).as(Files.readString(folder.resolve("errors"))).startsWith("Serving bazaar");
    }

    /** SIGKILL, where there are signals. */
    private void kill() {
        server.destroyForcibly().onExit().join();
        kills++;
    }

    @AfterEach
    void cleanUp() {
        bots.forEach(bot -> bot.client.close());
        if (server != null) {
            kill();
        }
    }
}
