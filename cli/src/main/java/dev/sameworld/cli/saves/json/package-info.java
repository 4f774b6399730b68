/** A save as JSON that a person can read and edit, and that loses nothing. */
@NullMarked
package dev.sameworld.cli.saves.json;

import org.jspecify.annotations.NullMarked;
