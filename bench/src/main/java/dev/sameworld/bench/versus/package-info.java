/** Sameworld beside Colyseus and plain sockets, each in a process of its own. */
@NullMarked
package dev.sameworld.bench.versus;

import org.jspecify.annotations.NullMarked;
