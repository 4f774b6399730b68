/** The sections that both sides read or write, and the matching of a game's messages with a server's. */
@NullMarked
package dev.sameworld.internal.message;

import org.jspecify.annotations.NullMarked;
