/** The serve command, and what other servers share with it. */
@NullMarked
package dev.sameworld.cli.serve;

import org.jspecify.annotations.NullMarked;
