/** Finds the game that a user names. */
@NullMarked
package dev.sameworld.cli.game;

import org.jspecify.annotations.NullMarked;
