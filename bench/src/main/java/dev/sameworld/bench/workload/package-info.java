/** The moving entities that several benchmarks share. No engine appears here. */
@NullMarked
package dev.sameworld.bench.workload;

import org.jspecify.annotations.NullMarked;
