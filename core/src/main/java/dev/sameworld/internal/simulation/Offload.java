package dev.sameworld.internal.simulation;

import dev.sameworld.Outcome;
import java.util.concurrent.Callable;
import java.util.function.Consumer;

/** Runs work off the room's thread, and hands over its outcome in a later tick. */
public interface Offload {
    <T> void run(Callable<T> work, Consumer<Outcome<T>> then);
}
