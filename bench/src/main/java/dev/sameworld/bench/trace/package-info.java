/** Sends recorded movement through a server, and counts the bytes. */
@NullMarked
package dev.sameworld.bench.trace;

import org.jspecify.annotations.NullMarked;
