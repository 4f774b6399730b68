/** The benchmarks' command line. */
@NullMarked
package dev.sameworld.bench;

import org.jspecify.annotations.NullMarked;
