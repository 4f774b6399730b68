/** The DELTAS section: which entities changed, and their residuals, coded by what the connection has carried before. */
@NullMarked
package dev.sameworld.internal.delta;

import org.jspecify.annotations.NullMarked;
