package dev.sameworld.internal.replica;

/** An event, command or result that is to be handed to the game. A result is, even if its connection ends first. */
record Delivery(Runnable handOver, boolean result) {}
