/**
 * Targets for Jazzer, and what they share. A target that needs a package's own members lies in that package, in this module, so that
 * the product opens nothing up for it.
 */
@NullMarked
package dev.sameworld.fuzz;

import org.jspecify.annotations.NullMarked;
