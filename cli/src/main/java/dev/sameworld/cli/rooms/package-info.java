/** The rooms command. */
@NullMarked
package dev.sameworld.cli.rooms;

import org.jspecify.annotations.NullMarked;
