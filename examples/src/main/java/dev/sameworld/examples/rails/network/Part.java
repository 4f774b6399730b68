package dev.sameworld.examples.rails.network;

import dev.sameworld.Entity;
import java.util.List;

/**
 * Something that players build. Each is an editable component, and an entity has at most one. No part repeats what follows from
 * another: a child track says only which track it follows, so it cannot be left behind.
 */
public sealed interface Part permits Node, Pin, Track, Building, Station, Line, Train {
    List<Class<? extends Part>> TYPES =
            List.of(Node.class, Pin.class, Track.class, Building.class, Station.class, Line.class, Train.class);

    /** The parts that this one cannot do without. */
    List<Entity> references();
}
