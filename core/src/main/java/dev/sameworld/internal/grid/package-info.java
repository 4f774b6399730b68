/** Chunks of cells: how they are addressed, held and encoded. */
@NullMarked
package dev.sameworld.internal.grid;

import org.jspecify.annotations.NullMarked;
