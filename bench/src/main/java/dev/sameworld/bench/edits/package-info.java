/** Times large edits over a real socket. */
@NullMarked
package dev.sameworld.bench.edits;

import org.jspecify.annotations.NullMarked;
