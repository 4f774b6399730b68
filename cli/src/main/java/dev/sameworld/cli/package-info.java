/** The sameworld command. */
@NullMarked
package dev.sameworld.cli;

import org.jspecify.annotations.NullMarked;
