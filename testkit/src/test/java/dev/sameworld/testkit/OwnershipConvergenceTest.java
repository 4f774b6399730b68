package dev.sameworld.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Owner;
import dev.sameworld.Player;
import dev.sameworld.Tx;
import dev.sameworld.World;
import dev.sameworld.client.Client;
import dev.sameworld.testkit.Fair.Count;
import dev.sameworld.testkit.Fair.Seal;
import dev.sameworld.testkit.Fair.Stamp;
import dev.sameworld.testkit.Fair.Tally;
import dev.sameworld.testkit.Field.Position;
import dev.sameworld.testkit.Playground.Ball;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Owners, a host and the server write the same entities in the fault simulator, with values that show a misread patch. */
@SuppressWarnings("FutureReturnValueIgnored")
class OwnershipConvergenceTest {
    private final AtomicInteger mostClicks = new AtomicInteger();

    @Test
    void eachClickCountsOnceAndEveryoneAgrees() {
        FaultSimulator.of(game(20, 20, 25), game(10, 5, 1000), game(20, 5, 25), game(100, 100, 1000), game(100, 5, 25))
                .players(OwnershipConvergenceTest::play)
                .inRoom(OwnershipConvergenceTest::interfere)
                .invariant("no click counts twice", this::clicksDiffer)
                .check(1, Boolean.getBoolean("tests.long") ? 300 : 20);

        assertThat(mostClicks).hasValueGreaterThan(10);
    }

    private static Game game(int tickRate, int sendRate, int sight) {
        return Fair.game()
                .tickRate(tickRate)
                .sendRate(sendRate)
                .component(Position.class, c -> c.visibleWithin(sight))
                .build();
    }

    private boolean clicksDiffer(World world) {
        List<Integer> clicks = world.entities(Tally.class).stream()
                .flatMap(entity -> world.get(entity, Tally.class).clicks().stream())
                .toList();
        mostClicks.accumulateAndGet(clicks.size(), Math::max);
        return new HashSet<>(clicks).size() == clicks.size();
    }

    private static <T> T anyOf(List<T> items, Random random) {
        return items.get(random.nextInt(items.size()));
    }

    private static Seal anySeal(Random random) {
        return Seal.of(random.nextInt(1000));
    }

    private static Position anyPlace(Random random) {
        return new Position(random.nextInt(40), 0);
    }

    private static Owner anyOwner(Stream<Owner> others, Random random) {
        return anyOf(Stream.concat(Stream.of(Owner.SERVER, Owner.HOST), others).toList(), random);
    }

    private static void play(Client client, Random random) {
        World world = client.world();
        List<Entity> seen = world.entities(Position.class);
        if (seen.isEmpty()) {
            return;
        }
        Entity one = anyOf(seen, random);
        List<Entity> two =
                Stream.of(one, anyOf(seen, random)).filter(client::owns).toList();
        boolean ball = world.has(one, Ball.class);
        boolean tally = world.has(one, Tally.class);
        int choice = random.nextInt(16);
        if (choice < 3 && tally) {
            client.send(new Count(one, random.nextInt()));
        } else if (choice == 3 && (ball || tally)) {
            client.take(one);
        } else if (choice == 4 && (ball || tally) && client.owns(one)) {
            client.write(tx -> tx.setOwner(one, anyOwner(seen.stream().map(world::owner), random)));
        } else if (choice == 5 && ball && client.owns(one)) {
            client.write(tx -> tx.despawn(one));
        } else if (choice == 6 && random.nextInt(3) == 0) {
            client.spawn(new Ball(), anySeal(random), anyPlace(random));
        } else if (choice == 7 && world.exists(client.avatar())) {
            client.send(new Stamp(random.nextInt(1000)));
        } else {
            client.write(tx -> two.forEach(entity -> tx.set(entity, choice == 8 ? anyPlace(random) : anySeal(random))));
        }
    }

    private static void interfere(Tx tx, Random random) {
        Entity entity = anyOf(tx.entities(Position.class), random);
        Player holder = tx.holder(entity);
        boolean avatar = !holder.equals(Player.NONE);
        switch (random.nextInt(30)) {
            case 0, 1 -> tx.set(entity, anySeal(random));
            case 2, 3 -> tx.teleport(entity, anyPlace(random));
            case 4, 5 ->
                tx.setOwner(
                        entity,
                        avatar
                                ? tx.owner(entity)
                                : anyOwner(tx.players().stream().map(Owner::of), random));
            case 6 -> {
                if (avatar) {
                    tx.travel(holder, "elsewhere", entity);
                }
            }
            case 7 -> tx.kick(holder, "out");
            case 8, 9 -> tx.despawn(tx.has(entity, Ball.class) ? entity : Entity.NONE);
            default -> {}
        }
    }
}
