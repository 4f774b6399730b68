package dev.sameworld.testkit;

import static java.time.Duration.ofSeconds;

import dev.sameworld.ComponentOptions;
import dev.sameworld.Entity;
import dev.sameworld.GameBuilder;
import dev.sameworld.Owner;
import dev.sameworld.Request;
import dev.sameworld.Tx;
import dev.sameworld.testkit.Field.Name;
import dev.sameworld.testkit.Field.Position;
import dev.sameworld.testkit.Field.Said;
import java.util.stream.IntStream;

/** A game of owners: players throw balls, and a host keeps counters and walks the sheep. */
final class Playground {
    record Ball() {}

    record Speed(double x) {}

    record Sheep() {}

    record Cart() {}

    record Counter(int clicks) {}

    record Built(boolean yet) {}

    record Click(Entity target) implements Request<Integer> {}

    record Wind(Entity target) {}

    record Ring() {}

    record Clicked(int clicks) {}

    private Playground() {}

    static GameBuilder owners() {
        return Field.game()
                .component(Position.class, ComponentOptions::writtenByOwner)
                .component(Name.class, ComponentOptions::writtenByOwner)
                .component(Speed.class, ComponentOptions::writtenByOwner)
                .component(Ball.class, c -> c.spawnable(3).givable().takeable())
                .emittedByOwners(Said.class)
                .onFirstJoin((tx, player) -> tx.setOwner(tx.avatar(player), Owner.of(player)))
                .ownerSystem(
                        "move",
                        1,
                        Speed.class,
                        (tx, entity) -> tx.update(
                                entity,
                                Position.class,
                                at -> new Position(
                                        at.x() + tx.get(entity, Speed.class).x() * tx.seconds(), at.y())));
    }

    static GameBuilder hosted() {
        return owners().hosted()
                .singleton(new Built(false), ComponentOptions::writtenByOwner)
                .component(
                        Counter.class,
                        c -> c.writtenByOwner().spawnableByHost(500).givable())
                .component(Sheep.class, c -> c.spawnableByHost(100))
                .component(
                        Cart.class,
                        c -> c.spawnableByHost(1).takeable().givable().whenOwnerLeaves(Owner.WhenGone.TO_HOST))
                .timerOptions(Ring.class, ComponentOptions::writtenByOwner)
                .timer(Ring.class, (tx, entity, ring) -> click(tx, entity))
                .emittedByOwners(Clicked.class)
                .ownerSystem("build", 1, Built.class, (tx, world) -> {
                    if (!tx.singleton(Built.class).yet()) {
                        IntStream.range(0, 200).forEach(i -> tx.spawn(new Counter(0), new Position(i, 0)));
                        tx.spawn(new Sheep(), new Position(0, 0), new Speed(1));
                        tx.spawn(new Cart(), new Position(0, 0));
                        tx.setSingleton(new Built(true));
                    }
                })
                .request(Click.class, Integer.class, (tx, player, click) -> click(tx, click.target()))
                .atOwner(Click.class, "target")
                .command(Wind.class, (tx, player, wind) -> tx.schedule(wind.target(), new Ring(), ofSeconds(5)))
                .atOwner(Wind.class, "target");
    }

    private static int click(Tx tx, Entity target) {
        tx.require(tx.has(target, Counter.class), "that is no counter");
        int clicks = tx.update(target, Counter.class, counter -> new Counter(counter.clicks() + 1))
                .clicks();
        tx.emitAt(target, new Clicked(clicks));
        return clicks;
    }
}
