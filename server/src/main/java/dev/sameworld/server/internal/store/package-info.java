/** Keeps saves in SQLite or PostgreSQL. */
@NullMarked
package dev.sameworld.server.internal.store;

import org.jspecify.annotations.NullMarked;
