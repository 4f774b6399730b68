package dev.sameworld.internal.save;

/**
 * What a room is, apart from its world.
 *
 * @param id tells this room from every other, those that had its name included
 * @param nextId no id from here on has been used
 */
public record Header(String id, long nextId) {}
