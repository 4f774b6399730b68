/** Many small rooms on one server, active or idle. */
@NullMarked
package dev.sameworld.bench.rooms;

import org.jspecify.annotations.NullMarked;
