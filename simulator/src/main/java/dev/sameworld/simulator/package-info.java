/** The engine's own run of the fault simulator, on the public API only. */
@NullMarked
package dev.sameworld.simulator;

import org.jspecify.annotations.NullMarked;
