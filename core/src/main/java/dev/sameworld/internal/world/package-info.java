/** Component storage, its indexes, and diffs. Rooms and replicas share all of it. */
@NullMarked
package dev.sameworld.internal.world;

import org.jspecify.annotations.NullMarked;
