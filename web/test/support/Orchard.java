import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Range;
import dev.sameworld.Request;
import dev.sameworld.Step;
import java.time.Duration;

/** A game that predicts walking and planting, and judges a player's aim at a running hare. */
public class Orchard {
    record Position(@Step(0.01) float x, @Step(0.01) float y) {}

    record Tree(String kind) {}

    record Hare() {}

    record Walk(@Range(min = -1, max = 1) int dx) {}

    record Plant(String kind) implements Request<Entity> {}

    record Graft(Entity tree, String kind) {}

    record Aim(Entity hare) implements Request<Sighting> {}

    record Sighting(double seen, double now) {}

    static final Game GAME = Game.named("orchard")
            .component(Position.class, c -> c.location().smoothed().rewindable())
            .component(Tree.class)
            .component(Hare.class)
            .maxRewind(Duration.ofSeconds(10))
            .onOpen(tx -> tx.spawn(new Hare(), new Position(0, 5)))
            .onFirstJoin((tx, player) -> tx.spawnAvatar(player, new Position(0, 0)))
            .system("run", tx -> tx.entities(Hare.class)
                    .forEach(hare -> tx.update(hare, Position.class, at -> new Position(at.x() + 0.5f, at.y()))))
            .input(
                    Walk.class,
                    (tx, player, walk) -> tx.update(
                            tx.avatar(player),
                            Position.class,
                            at -> new Position((float) (at.x() + 4.321 * walk.dx() * tx.seconds()), at.y())))
            .request(Plant.class, Entity.class, (tx, player, plant) -> {
                tx.require(!plant.kind().equals("weed"), "no weeds");
                return tx.spawn(new Tree(plant.kind()), tx.get(tx.avatar(player), Position.class));
            })
            .command(Graft.class, (tx, player, graft) -> {
                tx.requireVisible(player, graft.tree(), Tree.class);
                tx.set(graft.tree(), new Tree(graft.kind()));
            })
            .request(
                    Aim.class,
                    Sighting.class,
                    (tx, player, aim) -> new Sighting(
                            tx.seenBy(player).get(aim.hare(), Position.class).x(),
                            tx.get(aim.hare(), Position.class).x()))
            .predicted(Walk.class, Plant.class, Graft.class, Aim.class)
            .build();
}
