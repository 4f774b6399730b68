/** A client's side of a session: its copy of the world, and what it sends. It is handed bytes and time. */
@NullMarked
package dev.sameworld.internal.replica;

import org.jspecify.annotations.NullMarked;
