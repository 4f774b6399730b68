package dev.sameworld.examples.rails.server;

import dev.sameworld.Diff;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Player;
import dev.sameworld.Tx;
import dev.sameworld.examples.rails.Rails;
import dev.sameworld.examples.rails.Rails.Scenery;
import dev.sameworld.examples.rails.Rails.SetSpeed;
import dev.sameworld.examples.rails.network.Draft;
import dev.sameworld.examples.rails.network.Inspection;
import dev.sameworld.examples.rails.network.Node;
import dev.sameworld.examples.rails.network.Part;
import dev.sameworld.examples.rails.network.Pin;
import dev.sameworld.examples.rails.network.References;
import dev.sameworld.examples.rails.network.Revision;
import dev.sameworld.examples.rails.traffic.Route;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The whole game. */
public final class RailsRules {
    /** The folder of the browser's page, among the resources next to {@link Rails}. */
    public static final String PAGE = "page";

    private static final int MOST_PARTS_IN_AN_EDIT = 5000;

    /** With no land and no track. */
    public static final Game EMPTY = Rails.GAME.toBuilder()
            .roomObject(References.class, world -> new References(), RailsRules::hear)
            .onEdit(RailsRules::accept)
            .command(SetSpeed.class, (tx, player, speed) -> tx.setSpeed(speed.times()))
            .build();

    /** With a network already running, and nothing saved. */
    public static final Game LAKESIDE = EMPTY.toBuilder()
            .onCreate(tx -> {
                Landscape.paint(tx);
                build(tx, Lakeside::build);
                Lakeside.fillPlatforms(tx);
            })
            .build();

    public static final Game GAME = LAKESIDE.toBuilder().saved().build();

    private RailsRules() {}

    /** Uses a tool on the server's own behalf. Call it once in a rule, as the references hear only of what has committed. */
    public static void build(Tx tx, Consumer<Draft> tool) {
        Survey.update(tx, Draft.commit(tx, tx.roomObject(References.class), tool));
    }

    private static void hear(References references, Diff diff) {
        references.hear(diff);
        diff.each(Route.class, (train, before, after) -> {
            references.count(train, before == null ? List.of() : before.tracks(), -1);
            references.count(train, after == null ? List.of() : after.tracks(), 1);
        });
    }

    /** The edit need not have come from a tool. */
    private static void accept(Tx tx, Player player, Diff edit) {
        Revision revision = Revision.of(tx, tx.roomObject(References.class), edit);
        tx.require(revision.edited().size() <= MOST_PARTS_IN_AN_EDIT, "that is too much for one edit");
        for (Entity entity : revision.edited()) {
            tx.require(!entity.equals(Entity.WORLD) && !tx.has(entity, Scenery.class), "that cannot be built on");
            Stream<Part> parts = Part.TYPES.stream().flatMap(type -> tx.find(entity, type).stream());
            tx.require(parts.count() <= 1, "a part cannot be two things");
            Optional<Part> now = revision.network().find(entity);
            tx.require(
                    revision.before(entity)
                            .flatMap(was -> now.map(part -> kind(part) == kind(was)))
                            .orElse(true),
                    "a part cannot become something else");
        }
        Inspection.check(revision);
        Survey.update(tx, revision);
    }

    private static Class<?> kind(Part part) {
        return part instanceof Pin ? Node.class : part.getClass();
    }
}
