/** The deterministic systems, which the server and every desktop client run alike, and the components that they use. */
@NullMarked
package dev.sameworld.examples.rails.traffic;

import org.jspecify.annotations.NullMarked;
