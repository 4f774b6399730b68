package dev.sameworld.internal.prediction;

import dev.sameworld.internal.game.ComponentType;

/** How the replica's components are drawn when no layer has a say. */
public interface Drawing {
    /** The value to draw, for the latest one. */
    Object shown(long id, ComponentType type, Object latest);

    /** Draws the latest value from now on, until that changes. */
    void forget(long id, ComponentType type);
}
