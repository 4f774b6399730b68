/** The replay command: reads, compares and serves recordings. */
@NullMarked
package dev.sameworld.cli.replay;

import org.jspecify.annotations.NullMarked;
