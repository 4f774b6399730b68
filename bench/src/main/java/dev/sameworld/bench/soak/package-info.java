/** Players who come and go for a long time, and whether what the server holds levels off. */
@NullMarked
package dev.sameworld.bench.soak;

import org.jspecify.annotations.NullMarked;
