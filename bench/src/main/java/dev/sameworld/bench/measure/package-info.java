/** What benchmarks share. */
@NullMarked
package dev.sameworld.bench.measure;

import org.jspecify.annotations.NullMarked;
