/** Rooms, and the connections that reach them. Nothing here owns a socket, a thread or a clock: a shell does. */
@NullMarked
package dev.sameworld.internal.room;

import org.jspecify.annotations.NullMarked;
