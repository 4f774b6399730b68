/** Land to dig, build on and blow up. Read {@link Voxel} first. */
@NullMarked
package dev.sameworld.examples.voxel;

import org.jspecify.annotations.NullMarked;
