/** A game as the builder collects it, and as rooms and clients use it. */
@NullMarked
package dev.sameworld.internal.game;

import org.jspecify.annotations.NullMarked;
