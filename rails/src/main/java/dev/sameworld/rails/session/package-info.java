/** The three ways to play. None of it needs a window. */
@NullMarked
package dev.sameworld.rails.session;

import org.jspecify.annotations.NullMarked;
