/** The relay for isle-portable's clients. Its dialects and rooms do no I/O, and are handed their time. */
@NullMarked
package dev.sameworld.server.internal.isle;

import org.jspecify.annotations.NullMarked;
