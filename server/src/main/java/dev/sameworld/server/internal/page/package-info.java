/** Finds the static file that a URL stands for. */
@NullMarked
package dev.sameworld.server.internal.page;

import org.jspecify.annotations.NullMarked;
