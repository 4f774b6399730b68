/** The engine's dictionary codec, on zstd's native library. */
@NullMarked
package dev.sameworld.zstd.internal;

import org.jspecify.annotations.NullMarked;
