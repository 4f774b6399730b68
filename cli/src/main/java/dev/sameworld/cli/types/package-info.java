/** Describes a game to TypeScript. */
@NullMarked
package dev.sameworld.cli.types;

import org.jspecify.annotations.NullMarked;
