/** What terrain costs on the wire, and what loading it does to movement. */
@NullMarked
package dev.sameworld.bench.chunks;

import org.jspecify.annotations.NullMarked;
