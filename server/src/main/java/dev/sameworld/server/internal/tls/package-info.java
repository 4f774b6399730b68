/** A server's certificate and key, from PEM files. */
@NullMarked
package dev.sameworld.server.internal.tls;

import org.jspecify.annotations.NullMarked;
