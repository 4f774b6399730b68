/** What a client shows ahead of the server: layers on top of its replica, and how they are drawn. */
@NullMarked
package dev.sameworld.internal.prediction;

import org.jspecify.annotations.NullMarked;
