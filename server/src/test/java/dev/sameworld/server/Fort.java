package dev.sameworld.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sameworld.Audience;
import dev.sameworld.Bytes;
import dev.sameworld.Game;
import dev.sameworld.Request;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufAllocatorMetricProvider;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** A game with a handler for each way to make a server hold or do much, and a server of it that {@link SmallHeap} runs. */
final class Fort {
    record Position(double x, double y) {}

    record Clock(long tick) {}

    record Cargo(Bytes content) {}

    record Cell(boolean wall) {}

    record Said(String text) {}

    record Knock() {}

    record Work() {}

    record Say(String text) {}

    record Count(List<Integer> items) {}

    record Haul(Bytes first, Bytes second) {}

    record Plan(List<List<Cell>> rows) {}

    record Pile(int count, int bytes) {}

    record Ballast(long oldBytes) {}

    record Fetch() implements Request<Cargo> {}

    private static final Cargo PARCEL = new Cargo(LoopbackFixture.noise(500_000));
    private static final List<byte[]> BALLAST = new ArrayList<>();
    private static final Duration SOON = Duration.ofMillis(500);

    static final Game GAME = Game.named("fort")
            .dropGrace(SOON)
            .emptyTimeout(SOON)
            .component(Position.class)
            .component(Cargo.class, c -> c.audience(Audience.NOBODY))
            .singleton(new Clock(0))
            .event(Said.class)
            .onFirstJoin((tx, player) -> tx.spawnAvatar(player, new Position(0, 0)))
            .system("clock", tx -> tx.setSingleton(new Clock(tx.tick())))
            .command(Knock.class, (tx, player, knock) -> tx.set(tx.avatar(player), new Position(tx.tick(), 0)))
            .command(Work.class, (tx, player, work) -> spin())
            .command(Say.class, (tx, player, say) -> tx.emit(new Said(say.text())))
            .command(Count.class, (tx, player, count) -> {})
            .command(Haul.class, (tx, player, haul) -> {})
            .command(Plan.class, (tx, player, plan) -> {})
            .command(
                    Pile.class,
                    (tx, player, pile) -> IntStream.range(0, pile.count()).forEach(i -> tx.spawn(cargo(pile.bytes()))))
            .command(Ballast.class, (tx, player, ballast) -> fillOldGeneration(ballast.oldBytes()))
            .request(Fetch.class, Cargo.class, (tx, player, fetch) -> PARCEL)
            .build();

    /** Each room takes a megabyte. */
    static final Game STORES = Game.named("stores")
            .dropGrace(SOON)
            .emptyTimeout(SOON)
            .component(Cargo.class, c -> c.audience(Audience.NOBODY))
            .onCreate(tx -> IntStream.range(0, 100).forEach(i -> tx.spawn(cargo(10_000))))
            .build();

    /** Its rooms hold nothing, cost a busy machine few ticks, and outlast their players. */
    static final Game SHEDS =
            Game.named("sheds").tickRate(1).emptyTimeout(Duration.ofHours(1)).build();

    private Fort() {}

    private static Cargo cargo(int bytes) {
        return new Cargo(Bytes.copyOf(new byte[bytes]));
    }

    /** Keeps pages of 4 KiB, outside any world, until a collection leaves so many bytes there. */
    private static void fillOldGeneration(long bytes) {
        MemoryPoolMXBean old = ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getName().matches(".*(Old|Tenured) Gen"))
                .findAny()
                .orElseThrow();
        for (System.gc(); old.getUsage().getUsed() < bytes; System.gc()) {
            for (long lack = bytes - old.getUsage().getUsed(); lack > 0; lack -= 4096) {
                BALLAST.add(new byte[4096 - 16]);
            }
        }
    }

    /** As a handler that finds a path might. */
    private static void spin() {
        for (long end = System.nanoTime() + 200_000; System.nanoTime() - end < 0; ) {
            Thread.onSpinWait();
        }
    }

    /** Prints its port. For each line of input it prints the most direct memory in use since the last, and it ends with the input. */
    @SuppressWarnings("FutureReturnValueIgnored")
    public static void main(String[] flags) throws IOException {
        AtomicLong mostDirect = new AtomicLong();
        var allocator = ((ByteBufAllocatorMetricProvider) ByteBufAllocator.DEFAULT).metric();
        Executors.newSingleThreadScheduledExecutor()
                .scheduleWithFixedDelay(
                        () -> mostDirect.accumulateAndGet(allocator.usedDirectMemory(), Math::max),
                        0,
                        20,
                        TimeUnit.MILLISECONDS);
        System.out.println(
                Server.of(GAME, STORES, SHEDS).port(0).configure(flags).start().port());
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        while (input.readLine() != null) {
            System.out.println(mostDirect.getAndSet(0));
        }
        Runtime.getRuntime().halt(0);
    }
}
