/** What players build, its geometry, and the rules that keep it whole. Lengths are in metres, and y points north. */
@NullMarked
package dev.sameworld.examples.rails.network;

import org.jspecify.annotations.NullMarked;
