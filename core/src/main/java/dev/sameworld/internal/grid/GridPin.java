package dev.sameworld.internal.grid;

/** What a room keeps of a grid for good, since its unedited chunks are made again each time. */
public record GridPin(String layout, int generator, long seed) {}
