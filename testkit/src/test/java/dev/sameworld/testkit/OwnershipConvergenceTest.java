package dev.sameworld.testkit;

import static dev.sameworld.testkit.Meadow.FAR;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.sameworld.Disconnected;
import dev.sameworld.Entity;
import dev.sameworld.Limits;
import dev.sameworld.Owner;
import dev.sameworld.Player;
import dev.sameworld.Refusal;
import dev.sameworld.Tx;
import dev.sameworld.UnknownOutcome;
import dev.sameworld.World;
import dev.sameworld.testkit.Fair.Count;
import dev.sameworld.testkit.Fair.Seal;
import dev.sameworld.testkit.Fair.Stamp;
import dev.sameworld.testkit.Fair.Tally;
import dev.sameworld.testkit.Field.Position;
import dev.sameworld.testkit.Playground.Ball;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Owners, a host and the server act at random under random faults. {@code -Downership.seeds=300} runs more of them. */
@SuppressWarnings("FutureReturnValueIgnored")
class OwnershipConvergenceTest {
    private static final List<String> NAMES = List.of("ann", "bob", "cy", "di");

    private final Map<String, TestClient> clients = new LinkedHashMap<>();
    private final Map<Integer, CompletableFuture<Void>> clicks = new LinkedHashMap<>();
    private Random random;
    private TestRoom room;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("ownership.seeds", 6));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void eachClickCountsOnceAndEveryoneAgrees(int seed) {
        random = new Random(new SplittableRandom(seed).nextLong());
        int tickRate = anyOf(List.of(10, 20, 20, 100));
        room = TestRoom.builder(Fair.game()
                        .tickRate(tickRate)
                        .sendRate(anyOf(List.of(5, tickRate)))
                        .component(Position.class, c -> c.visibleWithin(anyOf(List.of(25, 1000))))
                        .build())
                .limits(Limits.DEFAULT.withClientBytesPerSecond(anyOf(List.of(2000, 1 << 20))))
                .seed(seed)
                .open();
        NAMES.forEach(this::join);

        for (int turn = 0; turn < 500; turn++) {
            clients.values().stream().filter(client -> !client.closed()).forEach(this::play);
            if (random.nextInt(8) == 0) {
                room.run(this::interfere);
            }
            if (random.nextInt(10) == 0) {
                upset(anyOf(NAMES));
            }
            room.advance(ofMillis(random.nextInt(80)));
        }
        heal();

        checkClicks();
        clients.values().forEach(this::checkWorld);
        checkOwners();
    }

    private <T> T anyOf(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }

    private Link anyLink() {
        return anyOf(List.of(Link.PERFECT, Link.delay(ofMillis(40)).withJitter(ofMillis(30)), FAR));
    }

    private void join(String name) {
        clients.put(name, room.join(name, anyLink()));
    }

    private Seal anySeal() {
        return Seal.of(random.nextInt(1000));
    }

    private Position anyPlace() {
        return new Position(random.nextInt(40), 0);
    }

    private Owner anyOwner(List<Player> players) {
        return anyOf(Stream.concat(
                        Stream.of(Owner.SERVER, Owner.HOST), players.stream().map(Owner::of))
                .toList());
    }

    private void play(TestClient client) {
        World world = client.world();
        List<Entity> seen = world.entities(Position.class);
        if (seen.isEmpty()) {
            return;
        }
        Entity one = anyOf(seen);
        List<Entity> two = Stream.of(one, anyOf(seen)).filter(client::owns).toList();
        boolean ball = world.has(one, Ball.class);
        boolean tally = world.has(one, Tally.class);
        int choice = random.nextInt(16);
        if (choice < 3 && tally) {
            int click = clicks.size() + 1;
            clicks.put(click, client.send(new Count(one, click)));
        } else if (choice == 3 && (ball || tally)) {
            client.take(one);
        } else if (choice == 4 && (ball || tally) && client.owns(one)) {
            Owner to =
                    anyOwner(clients.values().stream().map(TestClient::player).toList());
            client.write(tx -> tx.setOwner(one, to));
        } else if (choice == 5 && ball && client.owns(one)) {
            client.write(tx -> tx.despawn(one));
        } else if (choice == 6 && random.nextInt(3) == 0) {
            spawn(client);
        } else if (choice == 7 && world.exists(client.avatar())) {
            client.send(new Stamp(random.nextInt(1000)));
        } else {
            client.write(tx -> two.forEach(entity -> tx.set(entity, choice == 8 ? anyPlace() : anySeal())));
        }
    }

    private void spawn(TestClient client) {
        try {
            client.spawn(new Ball(), anySeal(), anyPlace());
        } catch (Refusal outOfIds) {
            assertThat(outOfIds.kind()).isEqualTo(Refusal.Kind.BUSY);
        }
    }

    private void interfere(Tx tx) {
        Entity entity = anyOf(tx.entities(Position.class));
        Player holder = tx.holder(entity);
        boolean avatar = !holder.equals(Player.NONE);
        switch (random.nextInt(10)) {
            case 0, 1 -> tx.set(entity, anySeal());
            case 2, 3 -> tx.teleport(entity, anyPlace());
            case 4, 5 -> tx.setOwner(entity, avatar ? tx.owner(entity) : anyOwner(tx.players()));
            case 6 -> {
                if (avatar) {
                    tx.travel(holder, "elsewhere", entity);
                }
            }
            case 7 -> tx.kick(holder, "out");
            default -> tx.despawn(tx.has(entity, Ball.class) ? entity : Entity.NONE);
        }
    }

    private void upset(String name) {
        TestClient client = clients.get(name);
        switch (random.nextInt(14)) {
            case 0, 1 -> client.stall(ofMillis(random.nextInt(3000)));
            case 2 -> client.cut();
            case 3 -> client.cutSilently();
            case 4 -> client.pause();
            case 5 -> client.close();
            case 6 -> client.setLink(anyLink());
            case 7 -> {
                room.crash();
                room.start();
            }
            case 8 -> {
                room.failStore("the disk is full");
                room.advance(ofMillis(random.nextInt(1500)));
                room.mendStore();
                room.advanceUntil(room.handle().submit(tx -> null)::isDone);
            }
            default -> NAMES.forEach(this::mend);
        }
    }

    private void mend(String name) {
        TestClient client = clients.get(name);
        client.mend();
        client.resume();
        if (client.closed()) {
            Throwable failure = catchThrowable(() -> join(name));
            if (failure != null) {
                assertThat(((Disconnected) failure).reason()).isEqualTo(Disconnected.Reason.UNAVAILABLE);
            }
        }
    }

    private void heal() {
        do {
            NAMES.forEach(this::mend);
            // Long enough for a link that died in silence to time out.
            room.advance(ofSeconds(16));
            room.settle();
        } while (clients.values().stream().anyMatch(TestClient::closed));
    }

    private void checkClicks() {
        List<Integer> counted = new ArrayList<>();
        room.world().each(Tally.class, (entity, tally) -> counted.addAll(tally.clicks()));
        assertThat(counted).isNotEmpty().doesNotHaveDuplicates();
        clicks.forEach((click, result) -> {
            assertThat(result).isDone();
            Throwable failure = result.handle(
                            (done, thrown) -> thrown instanceof CompletionException ? thrown.getCause() : thrown)
                    .join();
            if (!(failure instanceof UnknownOutcome)) {
                assertThat(counted.contains(click))
                        .as("click %d counted, having ended with %s", click, failure)
                        .isEqualTo(failure == null);
            }
        });
    }

    private void checkWorld(TestClient client) {
        room.run(tx -> Fair.TYPES.forEach(type -> {
            assertThat(client.world().entities(type))
                    .isEqualTo(tx.entities(type).stream()
                            .filter(entity -> tx.sees(client.player(), entity, type))
                            .toList());
            client.world().each(type, (entity, value) -> {
                assertThat(value).isEqualTo(tx.get(entity, type));
                assertThat(client.world().owner(entity)).isEqualTo(tx.owner(entity));
            });
        }));
    }

    /** Each entity has the one owner that the room names, and that owner can write it. */
    private void checkOwners() {
        World world = room.world();
        assertThat(world.host()).isNotEqualTo(Player.NONE);
        for (Entity entity : world.entities(Position.class)) {
            Owner owner = world.owner(entity);
            Player writer = owner.equals(Owner.HOST) ? world.host() : owner.player();
            for (TestClient client : clients.values()) {
                assertThat(client.owns(entity)).isEqualTo(client.player().equals(writer));
                if (client.owns(entity)) {
                    client.write(tx -> tx.set(entity, Seal.of(2000)));
                }
            }
        }
        room.settle();
        assertThat(world.entities(Position.class))
                .filteredOn(entity -> !world.owner(entity).equals(Owner.SERVER))
                .allSatisfy(entity -> assertThat(world.find(entity, Seal.class)).contains(Seal.of(2000)));
    }
}
