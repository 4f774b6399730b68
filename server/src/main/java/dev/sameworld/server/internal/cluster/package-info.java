/** What a server needs of the optional cluster module. */
@NullMarked
package dev.sameworld.server.internal.cluster;

import org.jspecify.annotations.NullMarked;
