/** What recording costs a room, and the thread that writes. */
@NullMarked
package dev.sameworld.bench.recording;

import org.jspecify.annotations.NullMarked;
