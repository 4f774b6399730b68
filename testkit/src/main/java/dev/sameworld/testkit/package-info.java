/** Runs a game's real room and real clients in virtual time, over links as bad as a test likes. */
@NullMarked
package dev.sameworld.testkit;

import org.jspecify.annotations.NullMarked;
