/** Thousands of clients that speak as real ones do, and count what they hear without decoding it. */
@NullMarked
package dev.sameworld.bench.swarm;

import org.jspecify.annotations.NullMarked;
