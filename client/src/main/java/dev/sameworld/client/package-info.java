/** Joins a room, over a network or in this process, and keeps a replica of it. */
@NullMarked
package dev.sameworld.client;

import org.jspecify.annotations.NullMarked;
