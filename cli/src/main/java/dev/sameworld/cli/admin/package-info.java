/** The admin commands, which call a running server's admin port. */
@NullMarked
package dev.sameworld.cli.admin;

import org.jspecify.annotations.NullMarked;
