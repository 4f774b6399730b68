package dev.sameworld.examples.rails.traffic;

/**
 * How far a train has got with its line.
 *
 * @param call which of the line's calls is next
 * @param since the step at which it last arrived or was given more track
 */
public record Journey(int call, boolean doorsOpen, long since) {}
