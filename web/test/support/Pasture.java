import dev.sameworld.Bytes;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Owner;
import dev.sameworld.Range;
import dev.sameworld.Request;
import dev.sameworld.Step;
import dev.sameworld.client.Client;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A game of owners and a host. Its main is a player in the room at a URL, who runs the rules that pasture.js has too. */
public class Pasture {
    enum Mood {
        CALM,
        CROSS,
        ASLEEP
    }

    record Position(@Step(0.01) float x, @Step(0.01) float y) {}

    record Ball() {}

    record Sown(boolean done) {}

    record Bush(int clicks) {}

    record Sheep() {}

    record Pop(int times) {}

    record Pocket(String label, @Step(0.5) double weight) {}

    record Spare(Bytes mark, List<Long> sizes) {}

    record Bag(
            boolean open,
            int count,
            long serial,
            Mood mood,
            Bytes paint,
            Optional<Pocket> lining,
            List<Pocket> pockets,
            Set<String> tags,
            Set<Spare> spares,
            Map<Integer, Set<Mood>> moods) {}

    record Click(Entity bush) implements Request<Integer> {}

    record Kick(Entity ball, @Range(min = -9, max = 9) int dx) {}

    record Rustle(int clicks) {}

    static final Game GAME = Game.named("pasture")
            .hosted()
            .hostTimeout(Duration.ofSeconds(20))
            .component(Position.class, c -> c.location().smoothed().writtenByOwner())
            .component(Ball.class, c -> c.spawnable(8).givable().takeable())
            .component(Bag.class, c -> c.writtenByOwner())
            .component(Bush.class, c -> c.writtenByOwner().spawnableByHost(1))
            .component(Sheep.class, c -> c.spawnableByHost(1))
            .singleton(new Sown(false), c -> c.writtenByOwner())
            .timer(Pop.class, (tx, ball, pop) -> tx.despawn(ball))
            .timerOptions(Pop.class, c -> c.writtenByOwner())
            .event(Rustle.class)
            .emittedByOwners(Rustle.class)
            .onOwnerWrite((tx, player, diff) -> tx.entities(Ball.class, Position.class)
                    .forEach(ball -> tx.require(tx.get(ball, Position.class).x() < 100, "out of bounds")))
            .ownerSystem("sow", 1, Sown.class, (tx, world) -> {
                if (!tx.singleton(Sown.class).done()) {
                    tx.spawn(new Bush(0));
                    tx.spawn(new Sheep(), new Position(0, 0));
                    tx.setSingleton(new Sown(true));
                }
            })
            .ownerSystem(
                    "graze",
                    2,
                    Sheep.class,
                    (tx, sheep) -> tx.update(
                            sheep, Position.class, at -> new Position((float) (at.x() + tx.seconds()), at.y())))
            .request(Click.class, Integer.class, (tx, player, click) -> {
                int clicks = tx.get(click.bush(), Bush.class).clicks() + 1;
                tx.set(click.bush(), new Bush(clicks));
                tx.emit(new Rustle(clicks));
                return clicks;
            })
            .atOwner(Click.class, "bush")
            .command(Kick.class, (tx, player, kick) -> {
                tx.require(kick.dx() != 0, "a miss");
                tx.update(kick.ball(), Position.class, at -> new Position(at.x() + kick.dx(), at.y()));
            })
            .atOwner(Kick.class, "ball")
            .build();

    public static void main(String[] args) throws InterruptedException {
        Client client = Client.join(GAME, args[0]);
        client.onEvent(Rustle.class, System.out::println);
        client.spawn(new Ball(), new Position(50, 50));
        System.out.println("joined as " + client.player().id());
        while (!client.closed()) {
            client.update();
            // Whatever it is given, it moves and hands to the server.
            for (Entity ball : client.world().entities(Ball.class, Bag.class)) {
                if (client.owns(ball)) {
                    client.write(tx -> {
                        tx.update(ball, Position.class, at -> new Position(at.x() + 1, at.y()));
                        tx.setOwner(ball, Owner.SERVER);
                    });
                }
            }
            Thread.sleep(16);
        }
    }
}
