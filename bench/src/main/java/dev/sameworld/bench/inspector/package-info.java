/** What the inspector costs a very large room. */
@NullMarked
package dev.sameworld.bench.inspector;

import org.jspecify.annotations.NullMarked;
