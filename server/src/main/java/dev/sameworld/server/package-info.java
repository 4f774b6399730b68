/** The game server. */
@NullMarked
package dev.sameworld.server;

import org.jspecify.annotations.NullMarked;
