/** Panels, buttons and text, declared anew in each frame. */
@NullMarked
package dev.sameworld.rails.ui;

import org.jspecify.annotations.NullMarked;
