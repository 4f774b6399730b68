/** The content command. */
@NullMarked
package dev.sameworld.cli.content;

import org.jspecify.annotations.NullMarked;
