/** What a command gets from its process, and how it fails. */
@NullMarked
package dev.sameworld.cli.terminal;

import org.jspecify.annotations.NullMarked;
