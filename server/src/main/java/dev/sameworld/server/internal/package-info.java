/** A running server's parts and threads. */
@NullMarked
package dev.sameworld.server.internal;

import org.jspecify.annotations.NullMarked;
