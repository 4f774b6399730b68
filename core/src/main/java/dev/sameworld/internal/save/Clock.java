package dev.sameworld.internal.save;

/** When a group was saved. Its timers' due ticks count from here. */
public record Clock(long tick, int tickRate, long wallMillis) {}
