/** The format of recordings, and how they are written, read and played. Whoever uses it does the I/O. */
@NullMarked
package dev.sameworld.internal.recording;

import org.jspecify.annotations.NullMarked;
