/** An operator's settings: one table, read from a TOML file, the environment and flags. */
@NullMarked
package dev.sameworld.server.internal.config;

import org.jspecify.annotations.NullMarked;
