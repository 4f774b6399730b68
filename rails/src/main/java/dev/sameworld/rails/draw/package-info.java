/** Draws the map with libGDX. Colours are 0xRRGGBBAA. */
@NullMarked
package dev.sameworld.rails.draw;

import org.jspecify.annotations.NullMarked;
