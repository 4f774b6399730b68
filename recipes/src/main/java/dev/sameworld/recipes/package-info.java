/** Small games of different kinds, written against the public API only. */
@NullMarked
package dev.sameworld.recipes;

import org.jspecify.annotations.NullMarked;
