/** The content server. */
@NullMarked
package dev.sameworld.server.internal.content;

import org.jspecify.annotations.NullMarked;
