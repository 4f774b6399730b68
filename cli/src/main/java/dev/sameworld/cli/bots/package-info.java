/** The bots command: scripted players, and what they measure. */
@NullMarked
package dev.sameworld.cli.bots;

import org.jspecify.annotations.NullMarked;
