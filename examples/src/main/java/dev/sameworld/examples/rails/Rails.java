package dev.sameworld.examples.rails;

import dev.sameworld.Game;
import dev.sameworld.GameBuilder;
import dev.sameworld.Range;
import dev.sameworld.examples.rails.network.Building;
import dev.sameworld.examples.rails.network.Line;
import dev.sameworld.examples.rails.network.Part;
import dev.sameworld.examples.rails.network.Point;
import dev.sameworld.examples.rails.network.Train;
import dev.sameworld.examples.rails.traffic.Delivered;
import dev.sameworld.examples.rails.traffic.Driver;
import dev.sameworld.examples.rails.traffic.Journey;
import dev.sameworld.examples.rails.traffic.Motion;
import dev.sameworld.examples.rails.traffic.Passengers;
import dev.sameworld.examples.rails.traffic.Platforms;
import dev.sameworld.examples.rails.traffic.Rail;
import dev.sameworld.examples.rails.traffic.Route;
import dev.sameworld.examples.rails.traffic.Site;
import dev.sameworld.examples.rails.traffic.Travel;
import java.util.List;

/** What the server and the desktop clients share: the types, and the two systems that they all run. */
public final class Rails {
    public static final int FASTEST = 10;

    /** 0 pauses the trains for everyone. */
    public record SetSpeed(@Range(min = 0, max = FASTEST) int times) {}

    /** A patch of the landscape. It is only to look at, and those with higher ids lie on top. */
    public record Scenery(Cover cover, List<Point> outline) {}

    public enum Cover {
        MEADOW,
        FIELD,
        WOOD,
        HILL,
        CRAG,
        PEAK,
        SAND,
        SHALLOWS,
        WATER
    }

    public static final Game GAME = declare();

    private Rails() {}

    private static Game declare() {
        GameBuilder game = Game.named("rails").tickRate(60).sendRate(20);
        // Players edit these.
        Part.TYPES.forEach(type -> game.component(type, c -> c.editable()));
        return game
                // The server works these out from each edit.
                .component(Centreline.class)
                .component(Rail.class, c -> c.forSimulatorsOnly())
                .component(Platforms.class, c -> c.forSimulatorsOnly())
                .component(Site.class, c -> c.location().visibleEverywhere())
                .component(Scenery.class)
                // The systems write these. A route is smoothed only so that it is drawn at the same moment as its
                // motion.
                .component(Motion.class, c -> c.smoothed())
                .component(Route.class, c -> c.smoothed())
                .component(Journey.class, c -> c.forSimulatorsOnly())
                .component(Passengers.class)
                .singleton(new Delivered(0))
                .simulated(
                        "drive",
                        Driver::driveAll,
                        s -> s.reads(Train.class, Line.class, Rail.class, Platforms.class)
                                .writes(Motion.class, Route.class, Journey.class, Passengers.class, Delivered.class))
                .simulated(
                        "turn up",
                        Travel::turnUp,
                        s -> s.every(60)
                                .reads(Line.class, Platforms.class, Site.class, Building.class)
                                .writes(Passengers.class))
                .command(SetSpeed.class)
                .build();
    }
}
