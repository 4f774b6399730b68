/** Reads a snapshot of any game's world into JSON of a bounded size. None of it runs on a room's thread. */
@NullMarked
package dev.sameworld.server.internal.inspect;

import org.jspecify.annotations.NullMarked;
