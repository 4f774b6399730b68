/** The desktop program of the rails example, in libGDX. The game that it plays is in the examples module. */
@NullMarked
package dev.sameworld.rails;

import org.jspecify.annotations.NullMarked;
