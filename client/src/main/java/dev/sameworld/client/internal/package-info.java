/** The shells that drive a client's session: over a socket, or beside a room in this process. */
@NullMarked
package dev.sameworld.client.internal;

import org.jspecify.annotations.NullMarked;
