/** The serve command, and where it finds a game. */
@NullMarked
package dev.sameworld.cli.serve;

import org.jspecify.annotations.NullMarked;
