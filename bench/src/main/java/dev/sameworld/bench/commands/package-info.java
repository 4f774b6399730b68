/** Confirmed commands a second, and the delay that saving adds. */
@NullMarked
package dev.sameworld.bench.commands;

import org.jspecify.annotations.NullMarked;
