/** Types as the wire knows them, with no Java class behind them. Each kind holds its own encoding. */
@NullMarked
package dev.sameworld.internal.type;

import org.jspecify.annotations.NullMarked;
