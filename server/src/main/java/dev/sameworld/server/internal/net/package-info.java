/** Sockets, HTTP and WebSocket, on Netty. */
@NullMarked
package dev.sameworld.server.internal.net;

import org.jspecify.annotations.NullMarked;
