/** What a save holds, and how it is checked and brought up to date. A {@link Store} does the I/O. */
@NullMarked
package dev.sameworld.internal.save;

import org.jspecify.annotations.NullMarked;
