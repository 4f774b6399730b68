/** Deterministic systems: running them, the stream that keeps clients in step, and finding and repairing drift. */
@NullMarked
package dev.sameworld.internal.simulation;

import org.jspecify.annotations.NullMarked;
