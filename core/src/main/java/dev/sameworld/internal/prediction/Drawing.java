package dev.sameworld.internal.prediction;

import dev.sameworld.internal.game.ComponentType;

/** How the replica's components are drawn when no layer has a say. */
public interface Drawing {
    /** What to draw, for the latest value. It allocates only what the pen does. */
    <T> T draw(long id, ComponentType type, Object latest, Pen<T> pen);

    default Object shown(long id, ComponentType type, Object latest) {
        return draw(id, type, latest, Pen.VALUES);
    }

    /** Draws the latest value from now on, until that changes. */
    void forget(long id, ComponentType type);
}
