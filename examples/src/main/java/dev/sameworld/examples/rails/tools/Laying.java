package dev.sameworld.examples.rails.tools;

import dev.sameworld.Entity;
import dev.sameworld.Refusal;
import dev.sameworld.examples.rails.network.Bend;
import dev.sameworld.examples.rails.network.Draft;
import dev.sameworld.examples.rails.network.Fittings;
import dev.sameworld.examples.rails.network.Network;
import dev.sameworld.examples.rails.network.Node;
import dev.sameworld.examples.rails.network.Point;
import dev.sameworld.examples.rails.network.Pose;
import dev.sameworld.examples.rails.network.Spot;
import dev.sameworld.examples.rails.network.Track;
import java.util.Optional;

/** Lays new track, and moves joints. */
public final class Laying {
    /** Where a new track starts or ends: on open ground, or on a track, where it makes a switch. */
    public record End(Point point, Optional<Spot> spot) {
        public static End open(Point point) {
            return new End(point, Optional.empty());
        }

        public static End on(Network network, Spot spot) {
            return new End(network.pose(spot).point(), Optional.of(spot));
        }
    }

    private Laying() {}

    /** Between open ends the track is straight, and with one open end it is an arc. */
    public static Entity lay(Draft draft, End start, End end) {
        Point chord = end.point().minus(start.point());
        if (chord.length() < Track.SPACING) {
            throw new Refusal("drag further to lay track");
        }
        Cutter cutter = new Cutter(draft);
        Optional<Entity> from = start.spot().map(cutter::cut);
        Optional<Entity> to = end.spot().map(cutter::cut);
        Point along = chord.unit();
        Point open = from.or(() -> to)
                .map(node -> draft.pose(node).direction())
                .map(fixed -> along.times(2 * fixed.dot(along)).minus(fixed))
                .orElse(along);
        return join(
                draft,
                from.orElseGet(() -> draft.add(Node.at(new Pose(start.point(), open)))),
                to.orElseGet(() -> draft.add(Node.at(new Pose(end.point(), open)))));
    }

    public static Entity join(Draft draft, Entity from, Entity to) {
        if (draft.leaving(from).stream().anyMatch(leg -> draft.exit(leg).equals(to))) {
            throw new Refusal("there is a track there already");
        }
        Bend bend = Bend.round(draft.pose(from), draft.pose(to));
        return draft.add(Track.free(from, to, bend, Fittings.bare(Fittings.Kind.PLAIN)));
    }

    /** It writes one component. Children, buildings and platforms follow, as none of them says where it is. */
    public static void move(Draft draft, Entity node, Point to) {
        draft.set(node, new Node(to.x(), to.y(), draft.get(node, Node.class).heading()));
    }
}
