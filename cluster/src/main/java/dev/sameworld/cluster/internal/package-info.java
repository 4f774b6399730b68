/** A server's part in a cluster, on Pekko. Settings turn it on, so nothing here is for games. */
@NullMarked
package dev.sameworld.cluster.internal;

import org.jspecify.annotations.NullMarked;
