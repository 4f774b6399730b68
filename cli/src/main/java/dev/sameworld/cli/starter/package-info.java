/** Writes a starter game. */
@NullMarked
package dev.sameworld.cli.starter;

import org.jspecify.annotations.NullMarked;
