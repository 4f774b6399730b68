/** What a huge world costs when every client simulates it. */
@NullMarked
package dev.sameworld.bench.rails;

import org.jspecify.annotations.NullMarked;
