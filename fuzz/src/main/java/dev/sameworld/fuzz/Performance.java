package dev.sameworld.fuzz;

import dev.sameworld.internal.save.Row;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** One scene, played by two guests before a spectator. */
final class Performance {
    final Venue venue;

    /** What each of the two has heard. */
    final List<Tape> tapes;

    private final Scene scene;
    private final List<Guest> guests;

    Performance(Scene scene, Guest.Role role) {
        int variant = ClientTarget.variant(scene, role);
        this.scene = scene;
        this.venue = new Venue(scene.game(), Scene.ALL.indexOf(scene));
        this.tapes = List.of(new Tape(variant), new Tape(variant));
        this.guests = List.of(
                venue.invite("ann", scene, role, tapes.get(0)),
                venue.invite("bob", scene, role, tapes.get(1)),
                ServerTarget.inviteWitness(venue, scene));
    }

    static Performance of(Scene scene) {
        return new Performance(scene, Guest.Role.PLAYER).play();
    }

    Performance play() {
        venue.tick(scene.ticks());
        if (!guests.stream().allMatch(Guest::well)) {
            throw new IllegalStateException("scene " + Scene.ALL.indexOf(scene) + " no longer plays as it is written");
        }
        return this;
    }

    /** Stops the server cleanly. */
    Performance stop() {
        for (CompletableFuture<Void> stopped = venue.directory.stop(); !stopped.isDone(); ) {
            venue.tick();
        }
        return this;
    }

    List<Row> save() {
        return venue.store.read(Shelf.PEN, null).rows();
    }
}
