package dev.sameworld.examples.rails.traffic;

/** How many passengers have got where they were going. */
public record Delivered(long passengers) {}
