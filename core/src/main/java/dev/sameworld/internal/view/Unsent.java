package dev.sameworld.internal.view;

import org.jspecify.annotations.Nullable;

/** What has been committed since the last send, as ids alone, so that a write never has to go and find its entity. */
final class Unsent {
    /** Spawned or despawned, or changed in which components they have or who may see them. */
    final IdSet reshaped = new IdSet();

    /** Reshaped or moved. */
    final IdSet touched = new IdSet();

    /** Those that have jumped, or changed viewers. */
    final IdSet cut = new IdSet();

    /** Those whose changes go with the next send, whatever their components' rates. */
    final IdSet hurried = new IdSet();

    boolean allHurried;

    /** Whether any player's viewpoint or groups may have changed, and whether their groups have. */
    boolean refocused;

    boolean regrouped;

    /** By component: where it has been written, and where it alone is hurried. */
    private final @Nullable IdSet[] stale;

    private final @Nullable IdSet[] urgent;

    Unsent(int components) {
        stale = new IdSet[components];
        urgent = new IdSet[components];
    }

    void markStale(long id, int component) {
        add(stale, id, component);
    }

    @Nullable
    IdSet stale(int component) {
        return stale[component];
    }

    void hurry(long id, int component) {
        add(urgent, id, component);
    }

    boolean hurries(long id, int component) {
        IdSet alone = urgent[component];
        return allHurried || hurried.has(id) || (alone != null && alone.has(id));
    }

    private static void add(@Nullable IdSet[] sets, long id, int component) {
        IdSet ids = sets[component];
        if (ids == null) {
            ids = new IdSet();
            sets[component] = ids;
        }
        ids.add(id);
    }
}
