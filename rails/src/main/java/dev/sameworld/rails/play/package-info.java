/** The game itself: tools under the pointer, and the panels round the map. */
@NullMarked
package dev.sameworld.rails.play;

import org.jspecify.annotations.NullMarked;
