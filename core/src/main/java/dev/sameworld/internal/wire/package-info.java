/** Bits, sections and parts: the layer of docs/protocol.md that knows nothing of types. */
@NullMarked
package dev.sameworld.internal.wire;

import org.jspecify.annotations.NullMarked;
